import { expect, test } from 'vitest';
import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { assignNamespaces } from '../../../src/manifests/namespaces.ts';
import { kindOf, matchesKind, splitKindKey } from '../../../src/model/kind.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { readCases } from '../../../src/testing/read-cases.ts';
import { builtIn, reviewer } from './fixtures.ts';

const engineWith = (rules, more) => reviewer({ settings: { rules, ...more } }).engine;
const lookedUp = ({ needs }) =>
  new Set(needs.filter(({ view }) => view.id.includes('#churn')).map(({ view }) => view.kind));
const sent = (engine) => JSON.stringify(engine.interests('validate'));

test('with churn/* off, no lookup is watched and no write is sent for churn', () => {
  const engine = engineWith({ 'churn/*': 'off' });
  expect(lookedUp(engine)).toEqual(new Set());
  expect(engine.interests('validate').filter(({ group }) => group.includes('*'))).toEqual([]);
});

test('a rule that is off drops what only it needs, although its policy has other rules', () => {
  const [on, off] = [engineWith({}), engineWith({ 'churn/gitops-replicas-hpa': 'off' })];
  expect([...lookedUp(on)].filter((kind) => !lookedUp(off).has(kind))).toEqual(['HorizontalPodAutoscaler.autoscaling']);
  expect(sent(on)).toContain('argocd-application-controller');
  expect(sent(off)).not.toContain('argocd-application-controller');
});

test('a rule that is on in a family that is off keeps its own lookups alone', () => {
  const engine = engineWith({ 'churn/*': 'off', 'churn/consul-volume': 'warn' });
  expect(lookedUp(engine)).toEqual(new Set(['Deployment.apps', 'EndpointSlice.discovery.k8s.io']));
});

test('a global mode of off drops nothing, since a namespace may overrule it', () => {
  expect(lookedUp(engineWith({}, { mode: 'off', namespaces: { shop: 'warn' } }))).toEqual(lookedUp(engineWith({})));
});

test('each built-in rule, on alone, reads no view that it did not declare', async () => {
  const { cases } = await readCases([packagePath('policies')]);
  const names = cases
    .flatMap((found) => found.expect.map(({ rule }) => rule))
    .filter((rule) => rule.startsWith('churn/'));
  let reads = 0;
  for (const name of new Set(names)) {
    const read = [];
    let held;
    const inventory = { read: (view) => read.push(view.id) && held.read(view) };
    const settings = { rules: { 'churn/*': 'off', 'selector/*': 'off', [name]: 'warn' } };
    const { judge, engine } = reviewer({ settings, inventory });
    for (const found of cases.filter((each) => each.expect.some(({ rule }) => rule === name))) {
      const { object, objects = [], oldObject, history = [] } = structuredClone(found);
      assignNamespaces([object, ...objects, ...history], { policies: builtIn });
      held = new MemoryInventory(objects);
      for (const [position, version] of history.entries()) await judge(version, { oldObject: history[position - 1] });
      await judge(object, { ...found.write, oldObject: oldObject ?? history.at(-1) });
      const concerns = (kind) => matchesKind(splitKindKey(kind), splitKindKey(kindOf(object)));
      const declared = engine.needs.filter(({ neededBy }) => neededBy.some(concerns)).map(({ view }) => view.id);
      reads += read.length;
      expect(
        read.splice(0).filter((id) => id.includes('#churn') && !declared.includes(id)),
        found.name,
      ).toEqual([]);
    }
  }
  expect(reads).toBeGreaterThan(50);
});
