import { MAX_BODY_BYTES } from '../../src/server/read-body.ts';
import { applications } from '../inputs/objects.ts';
import { reviewsOf, WORKLOADS } from '../inputs/workloads.ts';
import { sendAtOnce } from '../rig/load.ts';
import { startKubevetWith } from '../rig/servers.ts';
import { peakMiB } from '../rig/usage.ts';

const AT_ONCE = 64;
export const LARGEST_PATHS = ['admit', 'strip', 'guard, rebuilding a list'];

export function burstOf(server, path, apps) {
  const workload = WORKLOADS[path];
  const reviews = reviewsOf(workload, apps.slice(0, 1), MAX_BODY_BYTES);
  return sendAtOnce(server, { reviews, stage: workload.stage, count: AT_ONCE });
}

/** Reviews of the largest size, all sent at once to a fresh server that holds 10,000 instances. */
export async function burst(workspace) {
  const apps = applications(10_000);
  const rows = [];
  for (const path of LARGEST_PATHS) {
    const server = await startKubevetWith(workspace, WORKLOADS.admit.objects(apps));
    const { answered, refused, seconds } = await burstOf(server, path, apps);
    rows.push({
      Path: path,
      Answered: answered,
      'Past the deadline': refused,
      Seconds: seconds,
      'Peak RSS, MiB': peakMiB(server.pid),
    });
    await server.stop();
  }
  return rows;
}
