import { applications } from '../inputs/objects.ts';
import { reviewsOf, WORKLOADS } from '../inputs/workloads.ts';
import { assertRight, load, oneByOne, writePool } from '../rig/load.ts';
import { interleaved } from '../rig/rounds.ts';
import { startKubevetWith } from '../rig/servers.ts';
import { inWorkspace } from '../rig/workspace.ts';

const USUAL_APPLICATIONS = 1_000;
const USUAL_BYTES = 2048;

/** Each path through the webhook, at the usual size and with ten times the inventory and ten times the review. */
export async function paths(_, { rounds }) {
  const rows = [];
  for (const path of Object.keys(WORKLOADS)) {
    rows.push(await inWorkspace((workspace) => measure(workspace, path, Math.min(rounds, 3))));
  }
  return rows;
}

async function measure(workspace, path, rounds) {
  const workload = WORKLOADS[path];
  const entrants = [];
  for (const factor of [1, 10]) {
    const apps = applications(USUAL_APPLICATIONS * factor);
    const bytes = (workload.usualBytes ?? USUAL_BYTES) * factor;
    const server = await startKubevetWith(workspace, workload.objects(apps));
    const reviews = reviewsOf(workload, apps, bytes);
    await assertRight(server, workload, reviews);
    entrants.push({ bytes, server, reviews, pool: writePool(workspace, reviews) });
  }
  const options = { seconds: 1, connections: 1, stage: workload.stage };
  const [usual, large] = await interleaved(entrants, rounds, ({ server, reviews, pool }) =>
    workload.usualBytes ? oneByOne(server, reviews, options) : load(server, pool, options),
  );
  return {
    Path: path,
    'Usual review, KB': Math.round(entrants[0].bytes / 1024),
    'p50, ms': usual.p50Ms,
    'p99, ms': usual.p99Ms,
    'Tenfold: p50, ms': large.p50Ms,
    'Tenfold: p99, ms': large.p99Ms,
  };
}
