import { isDeepStrictEqual } from 'node:util';
import { applications } from '../inputs/objects.ts';
import { reviewsOf, WORKLOADS } from '../inputs/workloads.ts';
import { load, responsesTo, writePool } from '../rig/load.ts';
import { interleaved } from '../rig/rounds.ts';
import { startIdleWebhook, startKubevetWith, startOpa } from '../rig/servers.ts';

const INSTANCES = 10_000;
const COMPARED = 50;

/** Throughput and latency beside OPA, and beside a webhook that only parses. */
export async function peers(workspace, { rounds, seconds }) {
  const apps = applications(INSTANCES);
  const objects = WORKLOADS.admit.objects(apps);
  const judges = {
    'kubevet, Node 24': await startKubevetWith(workspace, objects),
    [`kubevet, Node ${Number.parseInt(process.versions.node, 10)}`]: await startKubevetWith(workspace, objects, {
      node: process.execPath,
    }),
    'OPA, indexed': await startOpa(workspace, 'indexed.rego', { index: labelIndex(objects) }),
    'OPA, scanning': await startOpa(workspace, 'scanning.rego', { inventory: gatekeeperInventory(objects) }),
  };
  const servers = { ...judges, 'parse only': await startIdleWebhook(workspace) };
  const rows = [];
  for (const kilobytes of [2, 100]) {
    const [admitted, denied] = [WORKLOADS.admit, WORKLOADS['deny with a near miss']].map((workload) =>
      reviewsOf(workload, apps, kilobytes * 1024),
    );
    await assertSameVerdicts(judges, admitted.slice(0, COMPARED), denied.slice(0, COMPARED));
    const pool = writePool(workspace, admitted);
    const figures = await interleaved(Object.values(servers), rounds, (server) => load(server, pool, { seconds }));
    rows.push(...Object.keys(servers).map((server, position) => ({ server, kilobytes, ...figures[position] })));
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
