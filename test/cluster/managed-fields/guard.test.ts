import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { kubevet } from '../../harness/kubevet.ts';
import { configMap, deployment, handle, isStripped, managersOf, STAMP, widget } from './objects.ts';
import { clusterWithWidgets, serveWith, uninstall, WIDGET_POLICY } from './stage.ts';

const REFUSED = /failed calling webhook "guard.kubevet.dev"/;
const LABEL = { metadata: { labels: { a: 'b' } } };

let cluster;
let server;

beforeAll(async () => {
  cluster = await clusterWithWidgets();
});

afterEach(() => uninstall(cluster, server));

afterAll(() => cluster?.stop());

const stored = (object) => handle(cluster.api, object);

async function stripped(manifest) {
  await cluster.apply(manifest);
  expect(isStripped(await stored(manifest).get())).toBe(true);
  return stored(manifest);
}

test('while kubevet is down, only a write that would give a stripped object a list is refused', async () => {
  server = await serveWith(cluster, [WIDGET_POLICY, { group: '', kind: 'ServiceAccount', managedFields: {} }]);
  const manifests = [configMap('down'), deployment('down'), widget('down')];
  const objects = await Promise.all(manifests.map(stripped));
  const scaled = await stripped(deployment('scaled'));
  await server.stop();

  const scale = { apiVersion: 'autoscaling/v1', kind: 'Scale', spec: { replicas: 2 } };
  await scaled.apply(scale, { to: '/scale', force: true });
  await expect(scaled.patch(LABEL)).rejects.toThrow(REFUSED);
  await scaled.delete();

  for (const [position, object] of objects.entries()) {
    await expect(object.apply(LABEL)).rejects.toThrow(REFUSED);
    expect(isStripped(await object.patch(LABEL))).toBe(true);
    expect(isStripped(await object.replace(await object.get()))).toBe(true);
    const manifest = { ...manifests[position], metadata: { name: 'down', labels: { c: 'd' } } };
    expect((await cluster.apply(manifest)).code).toBe(0);
    expect((await cluster.apply(manifest, '--server-side')).stderr).toMatch(REFUSED);
    if (manifest.spec) {
      await expect(object.apply({ status: { replicas: 1 } }, { to: '/status' })).rejects.toThrow(REFUSED);
      expect((await object.patch({ status: { replicas: 1 } }, { to: '/status' })).status.replicas).toBe(1);
      expect((await object.patch({ spec: { replicas: 4 } }, { to: '/scale' })).spec.replicas).toBe(4);
    }
    await object.delete();
  }

  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default' } };
  const empty = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'empty' } };
  for (const manifest of [account, empty, configMap('small', 3), configMap('new'), deployment('new'), widget('new')]) {
    const object = stored(manifest);
    expect(managersOf(await object.create(manifest))).toEqual(manifest.data || manifest.spec ? ['creator'] : []);
    await object.patch({ metadata: { labels: { c: 'd' } } });
    expect(managersOf(await object.apply(LABEL))).toContain('applier');
    await object.delete();
  }
});

test('an object whose stamp was dropped during an outage is still guarded, and restored', async () => {
  server = await serveWith(cluster);
  const [applied, restored] = await Promise.all([configMap('lost-1'), configMap('lost-2')].map(stripped));
  await server.stop();
  for (const object of [applied, restored]) {
    await object.patch({ metadata: { annotations: { [STAMP]: null } }, data: { token: 'kept' } });
    await expect(object.apply(LABEL)).rejects.toThrow(REFUSED);
  }

  server = await serveWith(cluster);
  expect((await cluster.apply(configMap('lost-1', 999), '--server-side')).code).toBe(0);
  expect((await applied.get()).data).toEqual({ ...configMap('', 999).data, token: 'kept' });

  await server.stop();
  expect((await kubevet(['restore', '--kubeconfig', cluster.kubeconfig])).stdout).toMatch(/lost-2 restored/);
  expect((await cluster.apply(configMap('lost-2', 999), '--server-side')).code).toBe(0);
  expect((await restored.get()).data).toEqual({ ...configMap('', 999).data, token: 'kept' });
});

test('the guard stays in force however stripping is switched off', async () => {
  const ways = {
    mode: [[WIDGET_POLICY], ['--mode', 'off']],
    rule: [[WIDGET_POLICY], ['--rule-mode', 'managed-fields/*=off']],
    namespace: [[WIDGET_POLICY], ['--namespace-mode', 'default=off']],
    policy: [[{ ...WIDGET_POLICY, managedFields: { mode: 'off' } }], []],
    'no-policy': [[], []],
  };
  server = await serveWith(cluster);
  for (const name of Object.keys(ways)) await (await stripped(widget(name))).patch({ spec: { tags: ['kept'] } });

  for (const [name, [sections, args]] of Object.entries(ways)) {
    await server.stop();
    server = await serveWith(cluster, sections, args);
    const fresh = widget(`${name}-fresh`);
    expect(managersOf(await stored(fresh).create(fresh)), name).toEqual(['creator']);
    expect((await cluster.apply(widget(name, 399), '--server-side')).code, name).toBe(0);
    const { spec } = await stored(widget(name)).get();
    expect({ name, tags: spec.tags, routes: spec.routes.length }).toEqual({ name, tags: ['kept'], routes: 399 });
  }
});

test('a policy for every kind strips and guards a cluster-scoped one, and still no Secret or Pod', async () => {
  server = await serveWith(cluster, [{ group: '*', kind: '*', managedFields: {} }]);
  const metadata = { name: 'wide', labels: configMap('').data };
  const spec = deployment('', 1).spec.template.spec;
  for (const content of [{ kind: 'Secret' }, { kind: 'Pod', spec }]) {
    const manifest = { apiVersion: 'v1', metadata, ...content };
    expect(managersOf(await stored(manifest).create(manifest))).toEqual(['creator']);
  }
  const manifest = { apiVersion: 'v1', kind: 'Namespace', metadata: { ...metadata, namespace: '' } };
  expect(isStripped(await stored(manifest).create(manifest))).toBe(true);
  expect(new Set(managersOf(await stored(manifest).apply(LABEL)))).toEqual(new Set(['applier', 'kubevet-stripped']));
});
