import { expect, test } from 'vitest';
import { Dependents, MAX_DEPENDENTS } from '../../../src/audit/dependents.ts';
import { keyOf } from '../../../src/audit/faults.ts';
import { Trace } from '../../../src/audit/trace.ts';
import { WatchedView } from '../../../src/cluster/watched-view.ts';
import { kindOf } from '../../../src/model/kind.ts';
import { loadPolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';
import { review } from '../../../src/review/review.ts';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { seeded } from '../../harness/seeded.ts';

const engine = createEngine({ policies: loadPolicies() });

/** Objects behind the inventory's own views. `verdicts` is kept by reviewing again only what Dependents names. */
class World {
  objects = new Map();
  verdicts = new Map();
  stale = new Set();
  dependents = new Dependents();
  views = new Map();
  inventory = { read: async (view) => this.views.get(view.id).snapshot };

  constructor() {
    const notice = (change) => {
      for (const key of this.dependents.affectedBy(change)) this.stale.add(key);
    };
    for (const { view } of engine.needs) this.views.set(view.id, new WatchedView(view, notice));
    for (const view of this.views.values()) view.endList();
  }

  change(object, action = 'set') {
    const key = `${object.kind} ${keyOf(object)}`;
    for (const watched of this.views.values()) if (watched.view.kind === kindOf(object)) watched[action](object);
    if (action === 'set') this.objects.set(key, object);
    else this.objects.delete(key);
    this.stale.add(key);
  }

  async verdictOf(object, inventory = this.inventory) {
    const { findings } = await review({ object }, { engine, inventory });
    return findings.map(({ rule, severity, path }) => `${rule} ${severity} ${path}`);
  }

  /** Resolves to the keys that were reviewed. */
  async catchUp() {
    const isFullPass = await this.dependents.hasNewView(this.inventory);
    if (isFullPass) this.dependents.reset();
    const keys = new Set([...this.stale, ...(isFullPass ? this.objects.keys() : [])]);
    this.stale.clear();
    for (const key of keys) {
      this.verdicts.delete(key);
      this.dependents.forget(key);
      if (!this.objects.has(key)) continue;
      const trace = new Trace(this.inventory);
      this.verdicts.set(key, await this.verdictOf(this.objects.get(key), trace));
      this.dependents.record(key, trace, this.verdicts.get(key).length > 0);
    }
    return [...keys];
  }
}

function randomObject({ pick }) {
  const [name, namespace, label] = [pick(['a', 'b']), pick(['east', 'west']), pick(['x', 'y', 'X'])];
  const labels = { [pick(['app', 'app', 'team'])]: label };
  const reach = pick([undefined, {}, { matchLabels: { zone: 'x' } }]);
  const logs = { instanceSelector: { matchLabels: labels }, instanceNamespaceSelector: reach };
  const metrics = { serviceMonitorSelector: { matchLabels: labels }, serviceMonitorNamespaceSelector: reach };
  const object = pick([
    { ...agent(name, label), spec: { logs } },
    instance(name, label, { labels }),
    { ...instance(name, label), kind: 'MetricsInstance', spec: metrics },
    monitor(name, labels, { labels: { app: pick(['x', 'y']) } }),
    service(name, labels, { selector: labels, ports: [{ name: pick(['http', 'web']), port: 80 }] }),
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec: { template: { metadata: { labels } } } },
    undefined,
  ]);
  if (object) return { ...object, metadata: { ...object.metadata, namespace } };
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels: { zone: label } } };
}

test.each(Array.from({ length: 12 }, (_, seed) => seed))(
  'following changes gives the verdicts of reviewing everything, seed %i',
  async (seed) => {
    const random = seeded(seed);
    const world = new World();
    for (let step = 0; step < 150; step++) {
      world.change(randomObject(random), random.pick(['set', 'set', 'remove']));
      await world.catchUp();
      const fresh = new Map();
      for (const [key, object] of world.objects) fresh.set(key, await world.verdictOf(object));
      expect(world.verdicts, `step ${step}`).toEqual(fresh);
    }
  },
);

test('a change has only the objects that rested on it reviewed again', async () => {
  const world = new World();
  const placed = (name) => {
    const object = service(name, { app: name });
    return { ...object, metadata: { ...object.metadata, namespace: 'shop' } };
  };
  for (let at = 0; at < 50; at++) {
    world.change(placed(`app${at}`));
    world.change(monitor(`app${at}`, { app: `app${at}` }, { namespace: 'shop' }));
  }
  await world.catchUp();
  world.change(placed('app7'), 'remove');
  expect((await world.catchUp()).sort()).toEqual(['Service shop/app7', 'ServiceMonitor shop/app7']);
  world.change(placed('other'));
  expect(await world.catchUp()).toEqual(['Service shop/other']);
});

function namespace(name, zone) {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels: { zone } } };
}

async function withZonedAgent(...objects) {
  const world = new World();
  const parent = agent('main', 'a', { namespace: 'ops' });
  parent.spec.logs.instanceNamespaceSelector = { matchLabels: { zone: 'in' } };
  for (const object of [namespace('ops', 'out'), parent, ...objects]) world.change(object);
  await world.catchUp();
  return world;
}

test('a target that came after the finding counts once its namespace is labelled', async () => {
  const world = await withZonedAgent(namespace('shop', 'out'), instance('other', 'b', { namespace: 'ops' }));
  world.change(instance('logs', 'a', { namespace: 'shop' }));
  await world.catchUp();
  world.change(namespace('shop', 'in'));
  await world.catchUp();
  expect(world.verdicts.get('GrafanaAgent ops/main')).toEqual([]);
});

test('a target that was found after hundreds of namespaces is still missed when it goes', async () => {
  const names = Array.from({ length: 300 }, (_, at) => `n${at}`);
  const world = await withZonedAgent(
    ...names.flatMap((name) => [
      namespace(name, name === 'n299' ? 'in' : 'out'),
      instance('logs', 'a', { namespace: name }),
    ]),
  );
  expect(world.verdicts.get('GrafanaAgent ops/main')).toEqual([]);
  world.change(instance('logs', 'a', { namespace: 'n299' }), 'remove');
  expect(await world.catchUp()).toContain('GrafanaAgent ops/main');
});

test('an entry remembers a bounded number of dependents, and says when there are more', async () => {
  const world = new World();
  const parent = agent('main', 'a', { namespace: 'shop' });
  world.change(parent);
  for (let at = 0; at < 3 * MAX_DEPENDENTS; at++) world.change(instance(`i${at}`, 'a', { namespace: 'shop' }));
  await world.catchUp();
  world.change(parent, 'remove');
  expect([...world.stale].filter((key) => key.startsWith('LogsInstance'))).toHaveLength(MAX_DEPENDENTS + 1);
});
