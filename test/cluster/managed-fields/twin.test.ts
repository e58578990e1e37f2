import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { kubevet } from '../../harness/kubevet.ts';
import { clusterWithWidgets, serveWith, uninstall, WIDGET_POLICY } from './stage.ts';
import { Divergence, Pair, runTwins } from './twin.ts';

const STEPS = Number(process.env.KUBEVET_TWIN_STEPS ?? 200);
const SEED = Number(process.env.KUBEVET_TWIN_SEED ?? 1);

let cluster;
let server;

beforeAll(async () => {
  cluster = await clusterWithWidgets();
});

afterEach(() => uninstall(cluster, server));

afterAll(() => cluster?.stop());

test('a stripped object keeps the data and the conflicts of its twin', { timeout: 60_000 + STEPS * 2000 }, async () => {
  server = await serveWith(cluster);
  const tally = await runTwins(cluster, { seed: SEED, steps: STEPS, prefix: 'default' });
  if (process.env.KUBEVET_TWIN_STEPS) process.stdout.write(`${JSON.stringify(tally, null, 2)}\n`);
  expect(tally['while stripped']).toBeGreaterThan(STEPS / 4);
  expect(tally.conflict).toBeGreaterThan(STEPS / 30);
});

test('the same writes diverge under unconditional removal', async () => {
  const managedFields = { mode: 'unconditional' };
  const kinds = [WIDGET_POLICY, { group: '', kind: 'ConfigMap' }, { group: 'apps', kind: 'Deployment' }];
  server = await serveWith(
    cluster,
    kinds.map((kind) => ({ ...kind, managedFields })),
  );
  await expect(runTwins(cluster, { seed: SEED, steps: 300, prefix: 'unconditional' })).rejects.toThrow(Divergence);
});

/** Strips twelve objects, runs `beforeRemoval`, removes kubevet, and goes on with the writes. */
async function uninstallMidway(prefix, beforeRemoval) {
  server = await serveWith(cluster);
  const pairs = Array.from({ length: 12 }, (_, position) => new Pair(cluster, 100 + position, {}, prefix));
  for (const pair of pairs) await pair.begin();
  const stripped = pairs.filter((pair) => pair.stripped);
  expect(stripped.length).toBeGreaterThan(8);
  await beforeRemoval();
  await uninstall(cluster, server);
  for (const pair of pairs) await pair.finish();
}

test('the twins stay equal after restore and removal of the webhook', async () => {
  await uninstallMidway('restored', async () => {
    expect(await kubevet(['restore', '--kubeconfig', cluster.kubeconfig])).toMatchObject({ code: 0 });
  });
});

test('they diverge when the webhook is removed without restore', async () => {
  await expect(uninstallMidway('abandoned', async () => {})).rejects.toThrow(Divergence);
});
