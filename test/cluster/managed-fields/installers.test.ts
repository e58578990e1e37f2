import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratch } from '../../harness/scratch.ts';
import { configMap, deployment, isStripped, managersOf, service, widget } from './objects.ts';
import { clusterWithWidgets, serveWith } from './stage.ts';
import { dataOf, sidesOf, UNTOUCHED } from './twin.ts';
import { reconcile } from './twin-writes.ts';

let cluster;
let server;

beforeAll(async () => {
  cluster = await clusterWithWidgets();
  server = await serveWith(cluster);
});

afterAll(async () => {
  await server?.stop();
  await cluster?.stop();
});

const onBoth = (manifest, write) => Promise.all(sidesOf(cluster, manifest).map(write));

function chartOf(objects) {
  const templates = objects.map((object) => [`templates/${object.kind}.yaml`, object]);
  return scratch({
    'Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
    ...Object.fromEntries(templates),
  });
}

/** Runs Helm beside kubevet and out of its sight, and holds the objects to each other. Returns the first side's. */
async function helmOnBoth(objects, args) {
  for (const namespace of ['default', UNTOUCHED]) {
    const { code, stderr } = await cluster.helm([...args, '-n', namespace]);
    expect(code, stderr).toBe(0);
  }
  const pairs = await Promise.all(objects.map((object) => onBoth(object, (side) => side.get())));
  for (const pair of pairs) {
    for (const { metadata } of pair) delete metadata.annotations['meta.helm.sh/release-namespace'];
    expect(dataOf(pair[0])).toEqual(dataOf(pair[1]));
  }
  return pairs;
}

const release = (name, dropped) => [
  configMap(name, 1000 - dropped),
  deployment(name, 600 - dropped),
  widget(name, 400 - dropped),
];

test('a Helm release is left alone, and upgrades, moves to server-side apply and rolls back as its twin', async () => {
  const owners = (object) => object.metadata.managedFields.map(({ time, ...entry }) => JSON.stringify(entry)).sort();
  const step = async (...args) => {
    const pairs = await helmOnBoth(release('shop', 0), args);
    for (const [ours, twin] of pairs) expect(owners(ours)).toEqual(owners(twin));
    return pairs[0][0];
  };
  await step('install', 'shop', chartOf(release('shop', 0)), '--server-side=false');
  await onBoth(configMap('shop'), (side) => side.patch({ data: { token: 'kept' } }));
  await step('upgrade', 'shop', chartOf(release('shop', 1)), '--server-side=false');
  await step('upgrade', 'shop', chartOf(release('shop', 2)), '--server-side=true');
  const moved = await step('upgrade', 'shop', chartOf(release('shop', 3)), '--server-side=true');
  expect(moved.metadata.managedFields).toContainEqual(expect.objectContaining({ manager: 'helm', operation: 'Apply' }));
  expect(moved.data).toEqual({ ...configMap('', 997).data, token: 'kept' });
  expect((await step('rollback', 'shop', '1')).data).toEqual({ ...configMap('').data, token: 'kept' });
});

test.each([false, true])('Helm adopts a stripped object as it does its twin (server-side: %s)', async (serverSide) => {
  const name = `adopted-${serverSide}`;
  for (const object of release(name, 0)) {
    const [ours] = await onBoth(object, (side) => side.create(object));
    expect(isStripped(ours)).toBe(true);
  }
  const step = (command, dropped, ...flags) =>
    helmOnBoth(release(name, 0), [command, name, chartOf(release(name, dropped)), ...flags]);
  const adopted = await step('install', 0, '--take-ownership', `--server-side=${serverSide}`);
  for (const [ours] of adopted) expect(managersOf(ours)).toContain('helm');
  await step('upgrade', 1, '--server-side=true');
  await step('upgrade', 2, '--server-side=true');
});

test.each([configMap, deployment, widget])(
  "Flux prunes what kubectl left by its second pass, and keeps a controller's label (%#)",
  async (make) => {
    const [ours, twin] = await onBoth(make('gitops'), async (side) => {
      await side.kubectl(['apply', '-f', '-'], JSON.stringify(make('gitops', 1000)));
      const stripped = isStripped(await side.patch({ metadata: { labels: { token: 'kept' } } }));
      for (let pass = 0; pass < 2; pass++) await reconcile(side, make('gitops', 999));
      return { stripped, ...dataOf(await side.get()) };
    });
    expect(ours).toEqual({ ...twin, stripped: true, labels: { token: 'kept' } });
    expect(JSON.stringify(ours)).not.toContain('999');
  },
);

// The API server allocates node ports after admission, so the stored Service is not the one that kubevet saw.
test.each([
  ['kubectl', ['apply'], (side, next) => side.kubectl(['apply', '--server-side', '-f', '-'], JSON.stringify(next))],
  ['flux', ['create'], (side, next) => reconcile(side, next).then(() => reconcile(side, next))],
])('%s prunes a port from a stripped NodePort Service', async (name, command, move) => {
  const [manifest, next] = [200, 199].map((ports) => service(name, ports, 'NodePort'));
  const outcomes = await onBoth(manifest, async (side) => {
    await side.kubectl([...command, '-f', '-'], JSON.stringify(manifest));
    const stripped = isStripped(await side.get());
    await move(side, next);
    return { stripped, ports: (await side.get()).spec.ports.length };
  });
  expect(outcomes).toEqual([
    { stripped: true, ports: 199 },
    { stripped: false, ports: 199 },
  ]);
});
