import { afterAll, beforeAll, expect, test } from 'vitest';
import { VARIED } from './default-kinds.ts';
import { configMap, deployment, handle, isStripped, managersOf, STAMP, service, widget } from './objects.ts';
import { clusterWithWidgets, metric, serveWith, WIDGET_POLICY } from './stage.ts';
import { sidesOf } from './twin.ts';

let cluster;
let server;

beforeAll(async () => {
  cluster = await clusterWithWidgets();
  server = await serveWith(cluster, [
    WIDGET_POLICY,
    { group: 'example.com', kind: 'Gadget' },
    { group: '', kind: 'ServiceAccount', managedFields: { maxBytes: 300 } },
    { group: '', kind: 'PodTemplate', managedFields: { mode: 'warn' } },
  ]);
});

afterAll(async () => {
  await server?.stop();
  await cluster?.stop();
});

const stored = (object) => handle(cluster.api, object);
const pathsIn = (tree, path = '') =>
  Object.keys(tree).length === 0
    ? [path]
    : Object.entries(tree).flatMap(([step, below]) =>
        step === '.' ? [path] : pathsIn(below, `${path}\n${step.replace('\\u0026', '&')}`),
      );
const parentOf = (path) => path.slice(0, path.lastIndexOf('\n'));
const envOf = (object) => object.spec.template.spec.containers[0].env;

test('a Deployment with 600 env vars, sent with kubectl apply, is stored without managedFields', async () => {
  const { code, stderr } = await cluster.apply(deployment('large'));
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/removed it and saved [\d,]+ bytes/) });
  const object = await stored(deployment('large')).get();
  expect(object.metadata.managedFields).toBeUndefined();
  expect(object.metadata.annotations[STAMP].length).toBeLessThan(400);
  expect(envOf(object)).toEqual(envOf(deployment('large')));
});

test('a small Deployment is untouched', async () => {
  expect(await cluster.apply(deployment('small', 5))).toMatchObject({ code: 0, stderr: '' });
  const object = await stored(deployment('small')).get();
  expect(managersOf(object)).toEqual(['kubectl-client-side-apply']);
  expect(object.metadata.annotations).not.toHaveProperty([STAMP]);
});

test('a large Deployment sent with --server-side keeps its list, and still prunes', async () => {
  const { stderr } = await cluster.apply(deployment('applied'), '--server-side');
  expect(stderr).toMatch(/server-side apply needs it.*largest managers are "kubectl"/);
  expect((await cluster.apply(deployment('applied', 599), '--server-side')).code).toBe(0);
  const object = await stored(deployment('applied')).get();
  expect(managersOf(object)).toEqual(['kubectl']);
  expect(envOf(object)).toHaveLength(599);
});

test("kubectl's move to server-side apply prunes its own fields and keeps a controller's", async () => {
  const object = stored(configMap('moved'));
  await cluster.apply(configMap('moved'));
  expect(isStripped(await object.patch({ data: { token: 'from-a-controller' } }))).toBe(true);
  expect((await cluster.apply(configMap('moved', 999), '--server-side')).code).toBe(0);
  const { data, metadata } = await object.get();
  expect(data).toEqual({ ...configMap('moved', 999).data, token: 'from-a-controller' });
  expect(metadata.annotations).not.toHaveProperty([STAMP]);
});

test.each([deployment('status'), widget('status')])(
  'after an apply to /status, the spec of a $kind has an owner',
  async (manifest) => {
    const object = stored(manifest);
    manifest.spec.replicas = 2;
    expect(isStripped(await object.create(manifest))).toBe(true);
    await object.apply({ status: { replicas: 1 } }, { to: '/status' });
    await expect(object.apply({ spec: { replicas: 3 } })).rejects.toThrow(/conflict with "kubevet-stripped"/);
    const { metadata } = await object.patch({ metadata: { labels: { seen: 'yes' } } });
    expect(metadata.annotations?.[STAMP]).toBeUndefined();
  },
);

test.each([
  ['ConfigMap', configMap, 500],
  ['Deployment', deployment, 230],
  ['Service', service, 130],
  ['Widget', widget, 150],
])('a %s is stripped from the first item that takes it over the limit', async (_, make, under) => {
  const [ours, twin] = sidesOf(cluster, make('edge'));
  const dryRun = (side, items) => side.create(make('edge', items), { dryRun: 'All' });
  let [low, high] = [under, under * 2];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (JSON.stringify((await dryRun(twin, middle)).metadata.managedFields).length > 16_384) high = middle;
    else low = middle;
  }
  expect([isStripped(await dryRun(ours, low)), isStripped(await dryRun(ours, high))]).toEqual([false, true]);
});

test.each(VARIED)(
  'the rebuilt list of a $kind owns what the original did, and divides it no further',
  async (manifest) => {
    const sides = sidesOf(cluster, manifest);
    const [ours, twin] = await Promise.all(sides.map((side) => side.create(manifest)));
    expect(isStripped(ours)).toBe(true);
    const [rebuilt, original] = [(await sides[0].apply({})).metadata, twin.metadata].map(({ managedFields }) =>
      pathsIn(managedFields.find(({ subresource }) => !subresource).fieldsV1),
    );
    const owned = new Set(rebuilt);
    expect(original.filter((path) => !owned.has(path))).toEqual([]);
    const isInsideLeaf = (path) =>
      original.includes(parentOf(path)) && !original.some((other) => parentOf(other) === parentOf(path));
    expect(rebuilt.filter((path) => !original.includes(path) && isInsideLeaf(path))).toEqual([]);
  },
);

test('ordinary writes never leave the API server', async () => {
  const reviews = () => metric(server, /^kubevet_review_duration_seconds_count\{stage="(mutate|guard)"/);
  const large = stored(deployment('quiet-large'));
  await large.create(deployment('quiet-large'));
  const before = await reviews();
  expect(before).toBeGreaterThan(0);
  for (const manifest of [configMap('quiet', 200), deployment('quiet', 50), widget('quiet', 50)]) {
    const object = stored(manifest);
    await object.create(manifest);
    await object.patch({ metadata: { labels: { a: 'b' } } });
    await object.apply({ metadata: { labels: { c: 'd' } } });
    await object.delete();
  }
  await large.patch({ spec: { replicas: 2 } });
  await large.patch({ status: { replicas: 2 } }, { to: '/status' });
  expect(await reviews()).toBe(before);
});

test.each([configMap('same'), deployment('same'), service('same'), widget('same')])(
  'a $kind that is rewritten unchanged keeps its resourceVersion',
  async (manifest) => {
    const object = stored(manifest);
    await cluster.apply(manifest);
    const first = await object.get();
    expect(isStripped(first)).toBe(true);
    const withoutStamp = structuredClone(first);
    delete withoutStamp.metadata.annotations[STAMP];
    expect(await object.replace(first)).toEqual(first);
    expect(await object.replace(withoutStamp)).toEqual(first);
    if (manifest.spec) expect(await object.replace(first, { to: '/status' })).toEqual(first);
    expect(await cluster.apply(manifest)).toMatchObject({ code: 0, stderr: '' });
    expect(await object.get()).toEqual(first);

    const mended = await object.apply({ metadata: { labels: { a: 'b' } } });
    expect(managersOf(mended)).toContain('kubevet-stripped');
    expect(await object.replace(mended)).toEqual(mended);
    expect(await object.apply({ metadata: { labels: { a: 'b' } } })).toEqual(mended);
  },
);

test('a ConfigMap with 20,000 keys is stripped and mended', async () => {
  const manifest = configMap('huge', 20_000);
  const object = stored(manifest);
  expect(isStripped(await object.create(manifest, { manager: 'kubectl-create' }))).toBe(true);
  const { metadata } = await object.apply({ data: { extra: 'a' } });
  const { fieldsV1 } = metadata.managedFields.find(({ manager }) => manager === 'kubectl-create');
  expect(Object.keys(fieldsV1['f:data'])).toHaveLength(20_001);
});

test('a policy sets the limit and the mode of its kind, and an annotation waives one object', async () => {
  const labels = configMap('', 20).data;
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'low-limit', labels } };
  expect(isStripped(await stored(account).create(account))).toBe(true);

  const { template } = deployment('').spec;
  const warned = { apiVersion: 'v1', kind: 'PodTemplate', metadata: { name: 'warned' }, template };
  expect((await cluster.apply(warned)).stderr).toContain('stripping is set to warn');
  expect(managersOf(await stored(warned).get())).toEqual(['kubectl-client-side-apply']);

  const waived = configMap('waived');
  waived.metadata.annotations = { 'kubevet.dev/ignore': 'managed-fields/oversized' };
  expect(managersOf(await stored(waived).create(waived))).toEqual(['creator']);
});

test('metrics count what was stripped, saved, left alone and restored, and no dry run', async () => {
  const series = [
    /^kubevet_managed_fields_stripped_total\{kind="ConfigMap"/,
    /^kubevet_managed_fields_saved_bytes_total\{kind="ConfigMap"/,
    /^kubevet_managed_fields_left_alone_total\{kind="ConfigMap",reason="applied"/,
    /^kubevet_managed_fields_restored_total/,
  ];
  const read = () => Promise.all(series.map((pattern) => metric(server, pattern)));
  const before = await read();
  const [ours, twin] = sidesOf(cluster, configMap('counted'));
  const applied = stored(configMap('counted-applied'));
  await ours.create(configMap('counted'), { dryRun: 'All' });
  await applied.apply(configMap(''), { dryRun: 'All' });
  const [small, large] = await Promise.all([ours, twin].map((side) => side.create(configMap('counted'))));
  await applied.apply(configMap(''));
  await ours.apply({}, { dryRun: 'All' });
  await ours.apply({});
  const [stripped, saved, leftAlone, restored] = (await read()).map((value, position) => value - before[position]);
  expect({ stripped, leftAlone, restored }).toEqual({ stripped: 1, leftAlone: 1, restored: 1 });
  expect(Math.abs(saved - (JSON.stringify(large).length - JSON.stringify(small).length))).toBeLessThan(20);
});
