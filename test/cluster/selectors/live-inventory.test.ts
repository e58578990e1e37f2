import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { proveImpossible } from '../../../src/checks/selectors/impossibility.ts';
import { ApiClient } from '../../../src/cluster/api-client.ts';
import { Discovery } from '../../../src/cluster/discovery.ts';
import { LiveInventory } from '../../../src/cluster/live-inventory.ts';
import { metadataView } from '../../../src/inventory/view.ts';
import { formatSelector } from '../../../src/model/label-selector.ts';
import { silentLogger } from '../../../src/telemetry/logger.ts';
import { noMetrics } from '../../../src/telemetry/metrics.ts';
import { startApiProxy } from '../../harness/api-proxy.ts';
import { arbitraryLabels, arbitrarySelector, everyLabelling } from '../../harness/arbitrary-selectors.ts';
import { binary } from '../../harness/binaries.ts';
import { startCluster } from '../../harness/cluster.ts';
import { run, until } from '../../harness/processes.ts';

const VIEW = metadataView('ConfigMap');
const stopping = new AbortController();
let cluster;
let proxy;
let api;
let inventory;

const pathOf = (namespace) => `/api/v1/namespaces/${namespace}/configmaps`;
const create = (namespace, name, labels = {}) =>
  cluster.api.json({ method: 'POST', path: pathOf(namespace), body: { metadata: { name, labels } } });
const remove = (namespace, name) => cluster.api.json({ method: 'DELETE', path: `${pathOf(namespace)}/${name}` });
const index = async () => (await inventory.read(VIEW)).index;
const holds = async (name) => (await index()).get('default', name) !== undefined;
const names = (items) => items.map(({ namespace, name }) => `${namespace}/${name}`).sort();

async function selectedByApiServer(selector, namespace) {
  const path = namespace ? pathOf(namespace) : '/api/v1/configmaps';
  const { items } = await cluster.api.json({ path, query: { labelSelector: formatSelector(selector) } });
  return names(items.map(({ metadata }) => metadata));
}

beforeAll(async () => {
  // Without the watch cache, a compaction ends watches at once.
  cluster = await startCluster({ apiServerFlags: ['--watch-cache-sizes=configmaps#0'] });
  for (const name of ['all', 'some']) await cluster.kubectl(['create', 'namespace', name]);
  for (const [n, labels] of everyLabelling().entries()) await create('all', `map-${n}`, labels);
  for (const [n, labels] of fc.sample(arbitraryLabels, { seed: 1, numRuns: 400 }).entries()) {
    await create(n % 40 === 0 ? 'some' : 'kube-public', `map-${n}`, labels);
  }
  proxy = await startApiProxy(cluster);
  api = new ApiClient({ kubeconfig: proxy.kubeconfig });
  const discovery = new Discovery(api);
  inventory = new LiveInventory({
    api,
    discovery,
    logger: silentLogger,
    metrics: noMetrics,
    readSecrets: false,
    stallMs: 3000,
  });
  inventory.setNeeds([{ view: VIEW, neededBy: ['ConfigMap'] }]);
  void inventory.run(stopping.signal);
  await until('the first list', index);
});

afterEach(() => {
  proxy.fault = () => undefined;
});

afterAll(async () => {
  stopping.abort();
  api?.close();
  proxy?.stop();
  await cluster?.stop();
});

describe('label selection', () => {
  test('the first list came in pages', () => {
    expect(proxy.requests.some(({ query }) => query.has('continue'))).toBe(true);
  });

  test('the index agrees with the API server, after relabelling and deletion too', async () => {
    for (const [n, labels] of fc.sample(arbitraryLabels, { seed: 2, numRuns: 39 }).entries()) {
      const name = `map-${n + 1}`;
      await cluster.api.json({
        method: 'PUT',
        path: `${pathOf('kube-public')}/${name}`,
        body: { metadata: { name, labels } },
      });
      await remove('kube-public', `map-${n + 41}`);
    }
    await create('default', 'last');
    await until('the watch to catch up', () => holds('last'));
    const scopes = fc.constantFrom(undefined, 'all', 'some', 'kube-public');
    const agrees = fc.asyncProperty(arbitrarySelector, scopes, async (selector, namespace) => {
      const found = (await index()).select({ selector, namespaces: namespace && [namespace] });
      expect(names(found)).toEqual(await selectedByApiServer(selector, namespace));
    });
    await fc.assert(agrees, { seed: 3, numRuns: 300 });
  });

  test('"can never match" holds just when the API server selects none of every possible labelling', async () => {
    const agrees = fc.asyncProperty(arbitrarySelector, async (selector) => {
      expect(proveImpossible(selector) !== undefined).toBe((await selectedByApiServer(selector, 'all')).length === 0);
    });
    await fc.assert(agrees, { seed: 4, numRuns: 300 });
  });
});

describe('the watch', () => {
  const watches = () => proxy.requests.filter(({ isWatch }) => isWatch);

  test('waits as a 429 asks, and carries on after it', async () => {
    const seen = watches().length;
    proxy.fault = ({ isWatch }) => isWatch && 429;
    proxy.cutWatches();
    await until('two refusals', () => watches().length >= seen + 2);
    expect(watches()[seen + 1].at - watches()[seen].at).toBeGreaterThanOrEqual(1000);
    await create('default', 'after-429');
    proxy.fault = () => undefined;
    expect(await until('the new object', () => holds('after-429'))).toBe(true);
  });

  test('is replaced when it stalls', async () => {
    await until('a watch', () => proxy.watchedPaths().length > 0);
    proxy.stallWatches();
    await create('default', 'after-stall');
    expect(await until('the new object', () => holds('after-stall'))).toBe(true);
  });

  test('lists again after a compaction, and forgets what went meanwhile', async () => {
    await create('default', 'goes');
    await until('the object', () => holds('goes'));
    proxy.fault = ({ isWatch }) => isWatch && 'reset';
    proxy.cutWatches();
    await remove('default', 'goes');
    await create('default', 'comes');
    const { metadata } = await create('default', 'newest');
    await run(binary('etcdctl'), [`--endpoints=${cluster.etcdUrl}`, 'compact', metadata.resourceVersion]);
    const seen = proxy.requests.length;
    proxy.fault = () => undefined;
    await until('the new list', async () => !(await holds('goes')));
    expect(proxy.requests.slice(seen).some(({ query }) => query.has('limit'))).toBe(true);
    expect(names((await index()).select({ selector: [] }))).toEqual(await selectedByApiServer([]));
  });
});
