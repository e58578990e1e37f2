import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_DEPENDENTS } from '../../../src/audit/dependents.ts';
import { startApiProxy } from '../../harness/api-proxy.ts';
import { startCluster } from '../../harness/cluster.ts';
import { installCrds, monitoringCrds } from '../../harness/crds.ts';
import { startKubevet } from '../../harness/kubevet.ts';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { until } from '../../harness/processes.ts';
import { eventOn, eventsIn, inNamespace, reportCrds, reportOf, shippedAccount, store } from './stage.ts';

let cluster;
let proxy;
let server;
let options;
let policies;

beforeAll(async () => {
  cluster = await startCluster();
  await installCrds(cluster, monitoringCrds());
  proxy = await startApiProxy(cluster);
  policies = join(cluster.dir, 'policies');
  mkdirSync(policies);
  options = { kubeconfig: await shippedAccount(cluster, proxy), args: ['--policies', policies] };
  await store(cluster, inNamespace('old', monitor('stored', { app: 'web' })));
  await store(cluster, inNamespace('private', service('classified', { app: 'web' })));
  server = await startKubevet(cluster, options);
});
afterAll(async () => {
  await server?.stop();
  proxy?.stop();
  await cluster?.stop();
});

const kubectl = async (...args) => (await cluster.kubectl(args)).stdout;
const gauge = async (series) => Number((await server.metrics()).split(`\n${series} `)[1]?.split('\n')[0]);
const listsOf = (resource) =>
  proxy.requests.filter(
    ({ path, query, isWatch }) => path.endsWith(`/${resource}`) && !isWatch && !query.has('fieldSelector'),
  );

test('a fault that was stored before gets an Event, which names nothing in another namespace', async () => {
  const event = await eventOn(cluster, 'old/stored', 'SelectorNoMatch');
  expect(event).toMatchObject({ type: 'Warning', message: expect.stringContaining('spec.selector (app=web)') });
  expect(event.message).not.toMatch(/classified|private/);
  expect(server.output()).not.toMatch(/cannot (audit|post|watch)/);
});

test('deleting the only instance of an admitted agent makes kubectl describe say why, until it is back', async () => {
  await store(cluster, inNamespace('shop', instance('logs', 'main'), agent('main', 'main')));
  const describe = () => kubectl('describe', 'grafanaagent', 'main', '-n', 'shop');
  expect(await describe()).toMatch(/Events:\s+<none>/);

  await kubectl('delete', 'logsinstance', 'logs', '-n', 'shop');
  await eventOn(cluster, 'shop/main', 'SelectorNoMatch');
  expect(await describe()).toMatch(
    /Warning\s+SelectorNoMatch.*kubevet\s+spec.logs.instanceSelector \(agent=main\) matches no LogsInstance in namespace shop/,
  );
  expect(await gauge('kubevet_audit_findings{kind="GrafanaAgent.monitoring.grafana.com",severity="deny"}')).toBe(1);

  await store(cluster, inNamespace('shop', instance('logs', 'main')));
  await eventOn(cluster, 'shop/main', 'Resolved');
  expect(await describe()).toMatch(/Normal\s+Resolved.*selector\/no-match at spec.logs.instanceSelector no longer/);
  expect(await gauge('kubevet_audit_findings{kind="GrafanaAgent.monitoring.grafana.com",severity="deny"}')).toBe(0);
});

test('relabelling the last target shows on both ends, at the cost of no list', async () => {
  await store(cluster, inNamespace('relabel', instance('logs', 'main'), agent('main', 'main')));
  await kubectl('label', 'logsinstance', 'logs', '-n', 'relabel', '--overwrite', 'agent=Main');
  await eventOn(cluster, 'relabel/main', 'SelectorNoMatch', 'LogsInstance logs, has agent=Main');
  await eventOn(cluster, 'relabel/logs', 'SelectorUnselected');
  const lists = listsOf('grafanaagents').length + listsOf('logsinstances').length;

  await store(cluster, inNamespace('relabel', agent('main', 'Main')));
  await eventOn(cluster, 'relabel/logs', 'Resolved');
  await eventOn(cluster, 'relabel/main', 'Resolved');
  expect(listsOf('grafanaagents').length + listsOf('logsinstances').length).toBe(lists);
});

test('a Service is judged against pod templates, which only the audit watches', async () => {
  await store(cluster, inNamespace('pods', service('web', {}, { selector: { app: 'web' } })));
  await eventOn(cluster, 'pods/web', 'SelectorNoMatch');
  await kubectl('create', 'deployment', 'web', '--image', 'web', '-n', 'pods');
  await eventOn(cluster, 'pods/web', 'Resolved');
});

test('the gauge of objects follows creation and deletion', async () => {
  const series = 'kubevet_audit_objects{kind="LogsInstance.monitoring.grafana.com"}';
  const stored = (await kubectl('get', 'logsinstances', '-A', '-o', 'name')).trim().split('\n').length;
  await store(cluster, inNamespace('shop', instance('second', 'main')));
  await until('one more', async () => (await gauge(series)) === stored + 1);
  await kubectl('label', 'logsinstance', 'second', '-n', 'shop', 'tier=b');
  await kubectl('delete', 'logsinstance', 'second', '-n', 'shop');
  await until('one fewer', async () => (await gauge(series)) === stored);
});

test('a parent of more objects than are remembered has their kind listed again', async () => {
  const series = 'kubevet_audit_findings{kind="LogsInstance.monitoring.grafana.com",severity="warn"}';
  const count = MAX_DEPENDENTS + 20;
  await store(cluster, inNamespace('many', instance('first', 'many'), agent('main', 'many')));
  const path = '/apis/monitoring.grafana.com/v1alpha1/namespaces/many/logsinstances';
  for (let at = 1; at < count; at++) await cluster.api.json({ method: 'POST', path, body: instance(`i${at}`, 'many') });
  await store(cluster, inNamespace('many', instance('other', 'other'), agent('main', 'other')));
  await until('every instance to be unselected', async () => (await gauge(series)) === count);
  await kubectl('delete', 'grafanaagent', 'main', '-n', 'many');
  await cluster.api.json({ method: 'DELETE', path });
  await until('their findings to go with them', async () => (await gauge(series)) === 0);
});

test('a change that happens while the watches are down is not lost', async () => {
  proxy.fault = () => 503;
  proxy.cutWatches();
  await kubectl('delete', 'logsinstance', 'logs', '-n', 'relabel');
  await until('the outage to show', async () => (await gauge('kubevet_audit_failing{kind="Service"}')) === 1);
  proxy.fault = () => undefined;
  await eventOn(cluster, 'relabel/main', 'SelectorNoMatch', 'Add the missing LogsInstance');
});

test('Reports appear with their CRD, and follow the findings', async () => {
  expect(proxy.requests.filter(({ path }) => path.includes('openreports'))).toEqual([]);
  await installCrds(cluster, reportCrds());
  const report = await until('a Report', () => reportOf(cluster, 'old'));
  expect(report).toMatchObject({
    summary: { fail: 1, warn: 0 },
    results: [{ rule: 'selector/no-match', result: 'fail', resources: [{ kind: 'ServiceMonitor', name: 'stored' }] }],
  });
  expect(JSON.stringify(report)).not.toMatch(/classified|private/);
  expect(await reportOf(cluster, 'shop')).toBeUndefined();

  await until('a second Report', () => reportOf(cluster, 'relabel'));
  await kubectl('delete', 'grafanaagent', 'main', '-n', 'relabel');
  await until('it to go with its last finding', async () => !(await reportOf(cluster, 'relabel')));
});

test('a new policy is applied to what is stored, and a cluster-scoped object gets the ClusterReport', async () => {
  const policy = {
    'x-kubevet': { group: '', kind: 'Namespace', scope: 'Cluster' },
    properties: { metadata: { properties: { name: { not: { const: 'private' } } } } },
  };
  writeFileSync(join(policies, 'Namespace.json'), JSON.stringify(policy));
  await eventOn(cluster, 'default/private', 'SchemaNot');
  expect(await until('the ClusterReport', () => reportOf(cluster, ''))).toMatchObject({
    results: [{ rule: 'schema/not', resources: [{ kind: 'Namespace', name: 'private' }] }],
  });
});

test('an unchanged cluster gets no Report writes and no new Events, even from a new leader', async () => {
  const events = (await eventsIn(cluster, 'old')).map(({ metadata }) => metadata);
  await server.stop();
  proxy.requests.length = 0;
  server = await startKubevet(cluster, options);
  await until('the Reports to be compared', () => compared() > 0);
  await until('the Event to be renewed', async () => {
    const [{ metadata }] = await eventsIn(cluster, 'old');
    return proxy.requests.some(({ path }) => path.endsWith(metadata.name));
  });

  // A write that alters no finding has the Reports compared once more.
  const before = compared();
  await kubectl('annotate', 'servicemonitor', 'stored', '-n', 'old', 'touched=yes');
  await until('the Reports to be compared again', () => compared() > before);
  expect(proxy.requests.filter(({ path }) => /reports\/kubevet$/.test(path))).toEqual([]);
  expect((await eventsIn(cluster, 'old')).map(({ metadata }) => metadata.uid)).toEqual(events.map(({ uid }) => uid));
});

/** ClusterReports are compared last. */
function compared() {
  return proxy.requests.filter(({ path }) => path.endsWith('/clusterreports')).length;
}

test('it reads no Secret, and no kind that no policy concerns', () => {
  expect(proxy.requests.filter(({ path }) => /secrets|customresourcedefinitions|serviceaccounts/.test(path))).toEqual(
    [],
  );
});
