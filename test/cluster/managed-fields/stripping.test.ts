import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCluster } from '../../harness/cluster.ts';
import { installCrds } from '../../harness/crds.ts';
import { startKubevet } from '../../harness/kubevet.ts';
import { configMap, deployment, handle, isStripped, managersOf, policy, STAMP, widget, widgetCrd } from './objects.ts';

let cluster;
let server;

beforeAll(async () => {
  cluster = await startCluster();
  await installCrds(cluster, [widgetCrd()]);
  const policies = join(cluster.dir, 'policies');
  mkdirSync(policies);
  writeFileSync(join(policies, 'Widget.json'), policy('example.com', 'Widget'));
  server = await startKubevet(cluster, { args: ['--policies', policies] });
});

afterAll(async () => {
  await server?.stop();
  await cluster?.stop();
});

const stored = (object) => handle(cluster.api, object);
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
