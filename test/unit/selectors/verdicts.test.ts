import { describe, expect, test } from 'vitest';
import { DryRunMemory } from '../../../src/inventory/dry-run-memory.ts';
import { inventoryOf } from '../../../src/testing/index.ts';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { judge, verdicts } from './judge.ts';

const DENIED = ['deny selector/no-match'];
const WARNED = ['warn selector/no-match'];
const DIRECT = { fieldManager: 'kubectl-client-side-apply' };
const HELM = { fieldManager: 'helm' };
const dangling = (metadata) => agent('main', 'nothing', metadata);

function contradictory() {
  const object = agent('main', 'a');
  object.spec.logs.instanceSelector.matchExpressions = [{ key: 'agent', operator: 'NotIn', values: ['a'] }];
  return object;
}

describe('the verdict table', () => {
  const elsewhere = monitor('shop', { app: 'shop' });
  elsewhere.spec.namespaceSelector = { any: true };
  const port = [service('shop', { app: 'shop' }, { ports: [{ name: 'web', port: 80 }] })];
  test.each([
    ['can never match', contradictory(), [], ['selector/unsatisfiable', 'deny', 'deny', 'deny']],
    ['required, no candidate', dangling(), [], ['selector/no-match', 'deny', 'warn', 'deny']],
    ['required, a candidate', dangling(), [instance('logs', 'a')], ['selector/no-match', 'deny', 'warn', 'deny']],
    ['not required', elsewhere, [], ['selector/no-match', 'warn', 'warn', 'warn']],
    ['a port name', monitor('shop', { app: 'shop' }), port, ['selector/port', 'warn', 'warn', 'warn']],
    ['unselected', instance('logs', 'a'), [dangling()], ['selector/unselected', 'warn', 'warn', 'warn']],
  ])('%s: direct, batch and at rest', async (_, object, objects, [rule, ...severities]) => {
    const found = await Promise.all([DIRECT, HELM, undefined].map((write) => verdicts(object, { objects, write })));
    expect(found).toEqual(severities.map((severity) => [`${severity} ${rule}`]));
  });

  test('a Service is judged at rest alone, and a pod template counts as its Pods', async () => {
    const shop = service('shop', {}, { selector: { app: 'shop' } });
    const spec = { template: { metadata: { labels: { app: 'shop' } } } };
    const workload = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'shop' }, spec };
    expect(await verdicts(shop, { write: DIRECT })).toEqual([]);
    expect(await verdicts(shop)).toEqual(WARNED);
    expect(await verdicts(shop, { objects: [workload] })).toEqual([]);
  });

  test('an object with no possible parent is left in peace', async () => {
    expect(await verdicts(instance('logs', 'a'), { write: DIRECT })).toEqual([]);
  });
});

describe('a batch write', () => {
  const owner = { apiVersion: 'v1', kind: 'Owner', name: 'owner', uid: '1' };
  test.each([
    ['Flux', { fieldManager: 'kustomize-controller' }, {}, WARNED],
    ['Argo CD', { fieldManager: 'argocd-controller' }, {}, WARNED],
    ['Pulumi', { fieldManager: 'pulumi-kubernetes-0a1b2c3d' }, {}, WARNED],
    ['Terraform', { fieldManager: 'Terraform' }, {}, WARNED],
    ['kapp', {}, { labels: { 'kapp.k14s.io/app': '1' } }, WARNED],
    ['Velero', {}, { labels: { 'velero.io/restore-name': 'monday' } }, WARNED],
    ['a controller', {}, { ownerReferences: [{ ...owner, controller: true }] }, WARNED],
    ['a mere owner', {}, { ownerReferences: [owner] }, DENIED],
  ])('by %s', async (_, write, metadata, expected) => {
    expect(await verdicts(dangling(metadata), { write })).toEqual(expected);
  });

  test('is denied too by the setting', async () => {
    expect(await verdicts(dangling(), { write: HELM, settings: { denyBatch: true } })).toEqual(DENIED);
  });
});

describe('only what the write introduces is denied', () => {
  const withMetrics = dangling();
  withMetrics.spec.metrics = { instanceSelector: {} };
  const objects = [{ ...instance('metrics', 'a'), kind: 'MetricsInstance' }];
  test.each([
    ['an unchanged miss', dangling({ labels: { new: 'label' } }), dangling(), WARNED],
    ['an unchanged contradiction', contradictory(), contradictory(), ['warn selector/unsatisfiable']],
    ['one miss for another', dangling(), agent('main', 'other'), DENIED],
    ['dropping the one selector that matched', dangling(), withMetrics, DENIED],
    ['a terminating object', dangling({ deletionTimestamp: '2025-01-01T00:00:00Z' }), agent('main', 'other'), []],
  ])('%s', async (_, object, oldObject, expected) => {
    expect(await verdicts(object, { objects, write: { ...DIRECT, oldObject } })).toEqual(expected);
  });
});

describe('modes and waivers', () => {
  test.each([
    [{ mode: 'warn' }, WARNED],
    [{ mode: 'off' }, []],
    [{ rules: { 'selector/no-match': 'warn' } }, WARNED],
    [{ rules: { 'selector/*': 'off' } }, []],
    [{ namespaces: { default: 'warn' } }, WARNED],
    [{ namespaces: { other: 'off' } }, DENIED],
    [{ mode: 'warn', namespaces: { default: 'enforce' } }, DENIED],
    [{ rules: { 'selector/no-match': 'warn' }, namespaces: { default: 'enforce' } }, WARNED],
  ])('%j', async (settings, expected) => {
    expect(await verdicts(dangling(), { settings, write: DIRECT })).toEqual(expected);
  });

  test.each([
    ['selector/no-match', []],
    ['churn/other, selector/no-match', []],
    ['selector/port', DENIED],
  ])('kubevet.dev/ignore: %s', async (rules, expected) => {
    const object = dangling({ annotations: { 'kubevet.dev/ignore': rules } });
    expect(await verdicts(object, { write: DIRECT })).toEqual(expected);
  });
});

describe('what is not known', () => {
  const UNKNOWN = { state: 'unknown', reason: 'it is late' };
  const empty = inventoryOf([]);
  const full = inventoryOf([instance('logs', 'nothing')]);
  const from = (source) => async (view) => source.read?.(view) ?? source;
  test.each([
    ['a stale cache is overruled by the live read', empty, full, []],
    ['a miss in both is denied', empty, empty, DENIED],
    ['a failed live read is not a miss', empty, UNKNOWN, ['warn selector/unchecked']],
    ['an unsynced cache is made up for', UNKNOWN, empty, DENIED],
    ['access that was never granted is silent', { state: 'off' }, { state: 'off' }, []],
  ])('%s', async (_, cache, live, expected) => {
    const inventory = { read: from(cache), confirm: from(live) };
    expect(await verdicts(dangling(), { inventory, write: DIRECT })).toEqual(expected);
  });

  test('a selector past the limit is not judged, and is told so', async () => {
    const matchLabels = Object.fromEntries(Array.from({ length: 201 }, (_, n) => [`key-${n}`, 'a']));
    expect(await verdicts(monitor('shop', matchLabels), { write: DIRECT })).toEqual(['warn selector/unchecked']);
  });
});

test("a dry run counts for its user's dry runs, for 30 seconds", async () => {
  let now = 0;
  const siblings = new DryRunMemory(() => now);
  const rehearse = (object, write) => verdicts(object, { siblings, write: { dryRun: true, ...write } });
  await judge(instance('logs', 'nothing'), { siblings, write: { dryRun: true } });
  now = 29_000;
  expect(await rehearse(dangling())).toEqual(WARNED);
  expect(await rehearse(dangling(), { dryRun: false })).toEqual(DENIED);
  expect(await rehearse(dangling(), { user: { username: 'another' } })).toEqual(DENIED);
  now = 31_000;
  expect(await rehearse(dangling())).toEqual(DENIED);
});
