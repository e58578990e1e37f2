import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startCluster } from '../harness/cluster.ts';
import { crd, installCrds } from '../harness/crds.ts';
import { startKubevet } from '../harness/kubevet.ts';
import { until } from '../harness/processes.ts';
import { scratch } from '../harness/scratch.ts';

const NODE_PORT = readFileSync('examples/cases/consul-nodeport.yaml', 'utf8');
const INTERVAL = 'cnrm.cloud.google.com/reconcile-interval-in-seconds';
const SYNC = 'consul.hashicorp.com/service-sync';
const CURRENT = 'hashicorp/consul-k8s-control-plane:1.6.2';

let cluster;
let server;
beforeAll(async () => {
  cluster = await startCluster();
  await installCrds(cluster, [crd('sql.cnrm.cloud.google.com', 'SQLInstance'), crd('example.com', 'Widget')]);
  // A backtracking matcher would never finish trying (a+)+$ on the second name.
  for (const name of ['consul', `${'a'.repeat(62)}0`]) await cluster.kubectl(['create', 'namespace', name]);
  server = await startKubevet(cluster, { args: ['--no-audit', '--failure-policy', 'Fail'] });
});
afterAll(async () => {
  await server?.stop();
  await cluster?.stop();
});

const objectOf = (apiVersion, kind, metadata, body) => ({ apiVersion, kind, metadata, ...body });
const database = (name, interval) =>
  objectOf('sql.cnrm.cloud.google.com/v1', 'SQLInstance', { name, annotations: { [INTERVAL]: interval } });
const service = (name, annotations) =>
  objectOf('v1', 'Service', { name, annotations }, { spec: { selector: { app: name }, ports: [{ port: 80 }] } });

function deployment(metadata, container = { name: 'main', image: 'example.com/app:1' }) {
  const labels = { app: metadata.name };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  return objectOf('apps/v1', 'Deployment', metadata, {
    spec: { replicas: 2, selector: { matchLabels: labels }, template },
  });
}

/** Applies with kubectl, which must succeed, and returns the warnings that it printed. */
async function warnings(manifests, ...flags) {
  const { code, stderr } = await cluster.apply(manifests, ...flags);
  expect(code, stderr).toBe(0);
  return stderr.match(/(?<=^Warning: ).*/gm) ?? [];
}

/** Lookups trail the API server by a moment, so this repeats a dry run until the verdict is the expected one. */
function eventually(manifests) {
  const shown = async () => (await warnings(manifests, '--dry-run=server')).join('\n');
  return expect.poll(shown, { timeout: 60_000, interval: 200 });
}

describe('a NodePort Service with service-sync', () => {
  const runSyncer = (image, flags = '') => {
    const command = ['/bin/sh', '-ec', `exec consul-k8s sync-catalog \\\n  -k8s-default-sync=true ${flags}`];
    return warnings(deployment({ name: 'sync', namespace: 'consul' }, { name: 'sync-catalog', image, command }));
  };
  const PER_POD = /^[^\n]*120 Consul writes an hour per pod[^\n]*\[churn\/consul-nodeport-gets\]$/;

  test('warns with no syncer in sight', async () => {
    expect(await warnings(NODE_PORT, '--dry-run=server')).toEqual([expect.stringMatching(PER_POD)]);
  });

  test('warns first about the hot loop beside a 0.4.0 syncer', async () => {
    await runSyncer('hashicorp/consul-k8s:0.4.0');
    await eventually(NODE_PORT).toMatch(/^Consul sync 0\.4\.0 polls .* hot loop .*\[churn\/consul-spin\]/);
  });

  test('does not warn beside a syncer with -to-consul=false', async () => {
    await runSyncer(CURRENT, '-to-consul=false');
    await eventually(NODE_PORT).toBe('');
  });

  test('warns about the cost per pod alone beside a current syncer', async () => {
    await runSyncer(CURRENT);
    await eventually(NODE_PORT).toMatch(PER_POD);
    expect(await warnings(NODE_PORT)).toEqual([expect.stringMatching(PER_POD)]);
  });
});

test('the estimate counts live endpoints', async () => {
  const endpoints = Array.from({ length: 240 }, (_, pod) => ({ addresses: [`10.0.0.${pod + 1}`] }));
  const metadata = { name: 'large-1', labels: { 'kubernetes.io/service-name': 'large' } };
  await warnings(objectOf('discovery.k8s.io/v1', 'EndpointSlice', metadata, { addressType: 'IPv4', endpoints }));
  await eventually(service('large', { [SYNC]: 'true' })).toMatch(
    /^240 pods, each rewritten every 30 s: about 28,800 Consul writes an hour\./,
  );
});

test('a Config Connector object warns with an interval of 5 s, and not with "0"', async () => {
  expect(await warnings(database('fast', '5'))).toEqual([
    expect.stringMatching(/720 times an hour.*\[churn\/kcc-fast-interval\]$/),
  ]);
  expect(await warnings(database('never', '0'))).toEqual([]);
});

test('an object that goes back to its first owner warns and is counted, and dry runs are not', async () => {
  const owned = (owner) => {
    const labels = { 'kustomize.toolkit.fluxcd.io/name': owner, 'kustomize.toolkit.fluxcd.io/namespace': 'flux' };
    return objectOf('example.com/v1', 'Widget', { name: 'contested', labels });
  };
  expect(await warnings(owned('apps'))).toEqual([]);
  expect(await warnings(owned('infra'))).toEqual([]);
  expect(await warnings(owned('apps'), '--dry-run=server')).toEqual([]);
  expect(await server.metrics()).not.toMatch(/^kubevet_churn_flips_total\{.* [1-9]/m);
  expect(await warnings(owned('apps'))).toEqual([expect.stringContaining('flux/apps and flux/infra')]);
  expect(await server.metrics()).toContain('kubevet_churn_flips_total{rule="churn/flux-two-owners"} 1\n');
});

test('Flux applying replicas that an autoscaler changes warns, and applying none does not', async () => {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'scaled' };
  const spec = { scaleTargetRef, maxReplicas: 9 };
  await warnings(objectOf('autoscaling/v2', 'HorizontalPodAutoscaler', { name: 'scaler' }, { spec }));
  const scaled = deployment({ name: 'scaled', labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } });
  const asFlux = ['--server-side', '--field-manager=kustomize-controller'];
  await until('the warning', async () => (await warnings(scaled, ...asFlux))[0]?.includes('autoscaler scaler'));
  expect(await warnings({ ...scaled, spec: { ...scaled.spec, replicas: undefined } }, ...asFlux)).toEqual([]);
});

test('sources that replicate over each other warn, but Secrets are not looked up without the grant', async () => {
  const source = (kind, namespace, to) =>
    objectOf('v1', kind, { name: 'ca', namespace, annotations: { 'replicator.v1.mittwald.de/replicate-to': to } });
  await warnings([source('Secret', 'consul', 'default'), source('ConfigMap', 'consul', 'default')]);
  await eventually(source('ConfigMap', 'default', 'consul')).toContain('[churn/repl-mutual-push]');
  expect(await warnings(source('Secret', 'default', 'consul'))).toEqual([]);
  expect(await server.metrics()).not.toContain('kubevet_inventory_objects{kind="Secret"}');
});

// A review that missed the webhook's time-out would lose its warning.
describe.each(
  Object.entries({
    'a catastrophic pattern': '(a+)+$',
    'a newline': 'one\ntwo\u001b[31m',
    '200 KB of text': 'x'.repeat(200_000),
  }),
)('an annotation that holds %s', (_name, value) => {
  const shown = (object) => warnings(object, '--server-side', '--dry-run=server');

  test('is quoted in a warning that arrives whole', async () => {
    const lines = await shown(database('odd', value));
    expect(lines.join(' ')).toMatch(
      /^Config Connector cannot parse .* no longer corrected\. Write .* "600"\. \[churn\/kcc-bad-interval\]$/,
    );
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(256);
    expect(lines.join('')).not.toMatch(/\p{Cc}/u);
  });

  test('is matched against the namespaces, and the warning still comes', async () => {
    const annotations = {
      'replicator.v1.mittwald.de/replicate-to': `${value},consul`,
      'replicator.v1.mittwald.de/keep-owner-references': 'true',
    };
    const ownerReferences = [{ apiVersion: 'v1', kind: 'Service', name: 'web', uid: '1' }];
    const lines = await shown(objectOf('v1', 'ConfigMap', { name: 'odd', annotations, ownerReferences }));
    expect(lines.join(' ')).toMatch(/about 2 creates an hour: .* again\. Remove .*\[churn\/repl-keep-owner\]$/);
  });
});

describe('by the API server’s own metrics', () => {
  async function total(metric, labels = '') {
    const { stdout } = await cluster.kubectl(['get', '--raw', '/metrics']);
    const lines = stdout.split('\n').filter((line) => line.startsWith(`${metric}{`) && line.includes(labels));
    return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }
  const calls = () => total('apiserver_admission_webhook_request_total', '.kubevet.dev"');

  const unconcerned = (note) => {
    const metadata = { name: 'plain', annotations: { note }, labels: { 'app.kubernetes.io/instance': note } };
    return [
      ...['ConfigMap', 'Secret', 'ServiceAccount'].map((kind) => objectOf('v1', kind, metadata)),
      objectOf('v1', 'Pod', metadata, { spec: { containers: [{ name: 'main', image: 'example.com/app:1' }] } }),
      objectOf('coordination.k8s.io/v1', 'Lease', metadata, { spec: { holderIdentity: note } }),
      objectOf('rbac.authorization.k8s.io/v1', 'ClusterRole', metadata),
      objectOf('example.com/v1', 'Widget', metadata, { spec: note }),
      objectOf('sql.cnrm.cloud.google.com/v1', 'SQLInstance', metadata),
      service('plain', { note }),
      deployment({ name: 'plain', annotations: { note } }),
      // These annotations mean something on other kinds only.
      objectOf('example.com/v1', 'Widget', { name: 'other', annotations: { note, [INTERVAL]: '5', [SYNC]: 'true' } }),
    ];
  };

  test('a write that no policy concerns never reaches a webhook, and one that a rule concerns does once', async () => {
    const before = await calls();
    expect(before).toBeGreaterThan(0);
    await warnings(unconcerned('created'));
    await warnings(unconcerned('updated'));
    expect((await cluster.kubectl(['scale', 'deployment/plain', '--replicas=3'])).code).toBe(0);
    expect((await cluster.kubectl(['delete', 'configmap/plain'])).code).toBe(0);
    expect(await calls()).toBe(before);
    await warnings(database('counted', '600'));
    expect(await calls()).toBe(before + 1);
  });

  test('no match condition and no rule has failed', async () => {
    expect(await total('apiserver_admission_match_condition_exclusions_total')).toBeGreaterThan(0);
    expect(await total('apiserver_admission_match_condition_evaluation_errors_total')).toBe(0);
    expect(await total('apiserver_admission_webhook_fail_open_count')).toBe(0);
    expect(await server.metrics()).not.toMatch(/^kubevet_churn_rule_errors_total\{.* [1-9]/m);
  });
});

test('with kubevet down and failurePolicy Fail, a write that only churn concerns passes', async () => {
  await server.stop();
  expect(await warnings(database('unwatched', '5'))).toEqual([]);
});

test('a schema for every kind denies objects, and leaves token and access reviews alone', async () => {
  const policy = { 'x-kubevet': { group: '*', kind: '*' }, properties: { metadata: { required: ['labels'] } } };
  await server.stop();
  server = await startKubevet(cluster, { args: ['--no-audit', '--policies', scratch({ 'labels.json': policy })] });
  const denied = await cluster.kubectl(['create', 'configmap', 'unlabelled']);
  expect(denied).toMatchObject({ code: 1, stderr: expect.stringContaining('metadata.labels') });
  expect(await cluster.kubectl(['auth', 'can-i', 'list', 'pods'])).toMatchObject({ code: 0, stdout: 'yes\n' });
  expect(await cluster.kubectl(['auth', 'whoami'])).toMatchObject({ code: 0, stderr: '' });
});
