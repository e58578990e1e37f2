import { applications } from '../inputs/objects.ts';
import { reviewsOf, WORKLOADS } from '../inputs/workloads.ts';
import { assertRight, load, writePool } from '../rig/load.ts';
import { interleaved } from '../rig/rounds.ts';
import { startKubevetWith } from '../rig/servers.ts';

/** The latency of one review at a time, as the inventory grows. */
export async function scale(workspace, { rounds, seconds }) {
  const entrants = [];
  for (const instances of [1_000, 10_000, 100_000]) {
    const apps = applications(instances);
    const server = await startKubevetWith(workspace, WORKLOADS.admit.objects(apps));
    for (const path of ['admit', 'deny with a near miss']) {
      const reviews = reviewsOf(WORKLOADS[path], apps, 2048);
      await assertRight(server, WORKLOADS[path], reviews);
      entrants.push({ path, instances, server, pool: writePool(workspace, reviews) });
    }
  }
  const options = { seconds: Math.ceil(seconds / 2), connections: 1 };
  const figures = await interleaved(entrants, rounds, ({ server, pool }) => load(server, pool, options));
  const rows = entrants.map(({ path, instances }, position) => ({
    Path: path,
    Instances: instances,
    'p50, ms': figures[position].p50Ms,
    'To 1,000': figures[position].p50Ms / figures[entrants.findIndex((first) => first.path === path)].p50Ms,
    'p99, ms': figures[position].p99Ms,
  }));
  return rows.sort((a, b) => a.Path.localeCompare(b.Path));
}
