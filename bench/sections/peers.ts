import { isDeepStrictEqual } from 'node:util';
import { applications } from '../inputs/objects.ts';
import { reviewsOf, WORKLOADS } from '../inputs/workloads.ts';
import { load, responsesTo, writePool } from '../rig/load.ts';
import { nodes } from '../rig/programs.ts';
import { interleaved } from '../rig/rounds.ts';
import { startIdleWebhook, startKubevetWith, startOpa } from '../rig/servers.ts';
import { peakMiB } from '../rig/usage.ts';

const INSTANCES = 10_000;
const COMPARED = 50;

/** Throughput and latency beside OPA, and beside a webhook that only parses. */
export async function peers(workspace, { rounds, seconds }) {
  const apps = applications(INSTANCES);
  const objects = WORKLOADS.admit.objects(apps);
  const ours = {};
  for (const [name, node] of Object.entries(nodes())) {
    ours[`kubevet, ${name}`] = await startKubevetWith(workspace, objects, { node });
  }
  const judges = {
    ...ours,
    'OPA, indexed': await startOpa(workspace, 'indexed.rego', { index: labelIndex(objects) }),
    'OPA, scanning': await startOpa(workspace, 'scanning.rego', { inventory: gatekeeperInventory(objects) }),
  };
  const servers = { ...judges, 'parse only, Node 24': await startIdleWebhook(workspace) };
  const rows = [];
  for (const kilobytes of [2, 100]) {
    const [admitted, denied] = [WORKLOADS.admit, WORKLOADS['deny with a near miss']].map((workload) =>
      reviewsOf(workload, apps, kilobytes * 1024),
    );
    await assertSameVerdicts(judges, admitted.slice(0, COMPARED), denied.slice(0, COMPARED));
    const pool = writePool(workspace, admitted);
    const figures = await interleaved(Object.values(servers), rounds, (server) => load(server, pool, { seconds }));
    const opa = figures[Object.keys(servers).indexOf('OPA, indexed')];
    rows.push(
      ...Object.entries(servers).map(([name, { pid }], position) => ({
        Review: `${kilobytes} KB`,
        Server: name,
        'Reviews/s': figures[position].reviewsPerSecond,
        'To indexed OPA': figures[position].reviewsPerSecond / opa.reviewsPerSecond,
        'p50, ms': figures[position].p50Ms,
        'p99, ms': figures[position].p99Ms,
        'CPU, µs': figures[position].cpuMicroseconds,
        'Peak RSS, MiB': peakMiB(pid),
      })),
    );
  }
  return rows;
}

async function assertSameVerdicts(judges, admitted, denied) {
  const expected = [...admitted.map(() => true), ...denied.map(() => false)];
  for (const [name, server] of Object.entries(judges)) {
    const verdicts = (await responsesTo(server, [...admitted, ...denied])).map(({ allowed }) => allowed);
    if (!isDeepStrictEqual(verdicts, expected)) throw new Error(`${name} gave other verdicts`);
  }
}

function branch(tree, steps, leaf = {}) {
  return steps.reduce((node, step, depth) => {
    node[step] ??= depth === steps.length - 1 ? leaf : {};
    return node[step];
  }, tree);
}

/** Only the key that the reviews select by, which spares OPA the memory of the others. */
function labelIndex(objects) {
  const index = {};
  for (const { namespace, labels } of objects.map(({ metadata }) => metadata)) {
    branch(index, [namespace, 'agent', labels.agent], []).push(labels);
  }
  return index;
}

function gatekeeperInventory(objects) {
  const inventory = {};
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    branch(inventory, ['namespace', metadata.namespace, apiVersion, kind, metadata.name], object);
  }
  return inventory;
}
