import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startApiProxy } from '../../harness/api-proxy.ts';
import { startCluster } from '../../harness/cluster.ts';
import { crd, installCrds, monitoringCrds } from '../../harness/crds.ts';
import { kubevet, startKubevet, unregister } from '../../harness/kubevet.ts';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { until } from '../../harness/processes.ts';
import { scratch } from '../../harness/scratch.ts';
import { eventsIn, inNamespace, store } from './stage.ts';

const contradiction = {
  matchLabels: { agent: 'a' },
  matchExpressions: [{ key: 'agent', operator: 'DoesNotExist' }],
};
const synced = service('synced', {}, { type: 'NodePort' });
synced.metadata.annotations = { 'consul.hashicorp.com/service-sync': 'true' };

/** Targets come first, and no two of them are equally near a selector that misses. */
const OBJECTS = [
  ...inNamespace('sound', instance('logs', 'sound'), agent('main', 'sound')),
  ...inNamespace('typo', instance('logs', 'Typo'), agent('main', 'typo')),
  ...inNamespace('never', { ...agent('main', 'a'), spec: { logs: { instanceSelector: contradiction } } }),
  ...inNamespace('port', service('web', { app: 'web' }, { ports: [{ name: 'metrics', port: 80 }] })),
  ...inNamespace('port', monitor('web', { app: 'web' })).slice(1),
  ...inNamespace('consul', synced),
  ...inNamespace('podless', service('idle', {}, { selector: { app: 'gone' } })),
];

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
  await installCrds(cluster, [...monitoringCrds(), crd('example.com', 'Unrelated')]);
  await store(cluster, OBJECTS);
});
afterAll(() => cluster?.stop());

async function json(args, options) {
  const { code, stdout, stderr } = await kubevet([...args, '-o', 'json'], options);
  return { code, stderr, ...JSON.parse(stdout || '{}') };
}
const audit = (args = [], kubeconfig = cluster.kubeconfig) => json(['audit', '--kubeconfig', kubeconfig, ...args]);
const summary = (findings) =>
  findings.map(({ namespace, kind, rule, severity }) => `${namespace} ${kind} ${rule} ${severity}`).sort();

async function accountWith(name, ...rules) {
  await cluster.kubectl(['create', 'serviceaccount', name]);
  await cluster.kubectl(['create', 'clusterrole', name, '--verb', 'list', ...rules]);
  await cluster.kubectl([
    'create',
    'clusterrolebinding',
    name,
    '--clusterrole',
    name,
    '--serviceaccount',
    `default:${name}`,
  ]);
  return cluster.kubeconfigFor((await cluster.kubectl(['create', 'token', name])).stdout.trim());
}

describe('audit', () => {
  test('finds each stored fault, and exits with 1 for a denial', async () => {
    const { code, findings, errors } = await audit();
    expect({ code, errors }).toEqual({ code: 1, errors: [] });
    expect(summary(findings)).toEqual([
      expect.stringMatching(/^consul Service churn\/\S+ warn$/),
      'never GrafanaAgent selector/unsatisfiable deny',
      'podless Service selector/no-match warn',
      'port ServiceMonitor selector/port warn',
      'typo GrafanaAgent selector/no-match deny',
      'typo LogsInstance selector/unselected warn',
    ]);
  });

  test('check, audit, the Events and the webhook say the same of the same objects', async () => {
    const { findings } = await audit();
    const checked = await json(['check', '-'], { input: OBJECTS.map((object) => JSON.stringify(object)).join('\n') });
    const ordered = (all) => all.map(({ file, line, ...finding }) => JSON.stringify(finding)).sort();
    expect(ordered(checked.findings)).toEqual(ordered(findings));

    const server = await startKubevet(cluster);
    onTestFinished(async () => {
      await server.stop();
      await unregister(cluster);
    });
    for (const object of OBJECTS.filter(({ kind }) => kind !== 'Namespace')) {
      const { namespace, name } = object.metadata;
      const own = findings.filter((each) => each.namespace === namespace && each.kind === object.kind);
      const events = await until(`the Events in ${namespace}`, async () => {
        const posted = (await eventsIn(cluster, namespace)).filter(
          ({ involvedObject }) => involvedObject.kind === object.kind,
        );
        return posted.length === own.length && posted;
      });
      expect(events.map(({ message }) => message)).toEqual(own.map(({ message, fix }) => `${message} ${fix}`));

      // Only check and audit judge a Service's selector.
      const onWrite = own.filter(({ kind, rule }) => kind !== 'Service' || !rule.startsWith('selector/'));
      const copy = { ...object, metadata: { ...object.metadata, name: `${name}-copy` } };
      const { code, stderr } = await cluster.kubectl(['create', '-f', '-', '--dry-run=server'], JSON.stringify(copy));
      expect(code).toBe(Number(onWrite.some(({ severity }) => severity === 'deny')));
      expect(stderr === '').toBe(onWrite.length === 0);
      for (const { message } of onWrite) expect(stderr).toContain(message.slice(0, 100));
    }
  });

  test('takes a namespace, and kinds as kubectl names them', async () => {
    expect(await audit(['-n', 'sound'])).toMatchObject({ code: 0, findings: [], objects: 2 });
    expect(await audit(['svc', 'ServiceMonitor', '-n', 'port'])).toMatchObject({ code: 0, objects: 2 });
    expect((await audit(['-n', 'port', '--warnings-as-errors'])).code).toBe(1);
  });

  test.each([
    [['-n', 'sund'], 'no namespace sund'],
    [['widgets'], 'no kind is named "widgets"'],
    [['nodes', '-n', 'sound'], 'Node is in no namespace'],
    [['svc', '--all-kinds'], 'not both'],
  ])('%j is an error, not a clean result', async (args, reason) => {
    expect(await audit(args)).toEqual({ code: 2, stderr: expect.stringContaining(reason) });
  });

  test('reads in pages, Secrets without their data, and other kinds only when asked', async () => {
    const maps = Array.from({ length: 40 }, (_, at) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: `m${at}` },
    }));
    await store(cluster, inNamespace('paged', ...maps));
    const proxy = await startApiProxy(cluster);
    onTestFinished(() => proxy.stop());
    const to = (resource) => proxy.requests.filter(({ path }) => path.endsWith(`/${resource}`));

    expect(await audit(['-n', 'paged'], proxy.kubeconfig)).toMatchObject({ code: 0, objects: 40 });
    expect(to('configmaps').map(({ query }) => query.has('continue'))).toEqual([false, true]);
    expect(to('secrets')).toMatchObject([{ accept: expect.stringContaining('PartialObjectMetadata') }]);
    expect(to('unrelateds')).toEqual([]);
    expect(await audit(['--all-kinds'], proxy.kubeconfig)).toMatchObject({ errors: [] });
    expect(to('unrelateds')).toHaveLength(1);
  });

  test('a forbidden kind is an error, Secrets are a note, and a forbidden target denies nothing', async () => {
    const { code, findings, errors, notes } = await audit(
      [],
      await accountWith('agents', '--resource', 'grafanaagents'),
    );
    expect(code).toBe(2);
    expect(errors).toContainEqual({ message: 'Service was not audited: the list is forbidden.' });
    expect(notes).toEqual([{ message: 'Secret was not audited: the list is forbidden.' }]);
    expect(summary(findings)).toContain('typo GrafanaAgent selector/unchecked warn');
    expect(summary(findings)).not.toContain('typo GrafanaAgent selector/no-match deny');
  });
});

describe('explain', () => {
  const explain = (args, kubeconfig = cluster.kubeconfig) => kubevet(['explain', ...args, '--kubeconfig', kubeconfig]);

  test.each([
    ['grafanaagent/main', 'typo', '✗ LogsInstance typo/logs has agent=Typo'],
    ['logsinstances.monitoring.grafana.com/logs', 'sound', '✓ GrafanaAgent sound/main'],
    ['service/web', 'port', '✓ ServiceMonitor port/web'],
  ])('%s in %s reads the same from the cluster as from files', async (object, namespace, line) => {
    const live = await explain([object, '-n', namespace]);
    expect(live).toMatchObject({ code: 0, stdout: expect.stringContaining(line) });
    const files = scratch({ 'all.json': OBJECTS.map((each) => JSON.stringify(each)).join('\n') });
    expect(await kubevet(['explain', object, files, '-n', namespace])).toEqual(live);
  });

  test('--cluster shows what a file would change', async () => {
    const files = scratch({ 'logs.json': instance('logs', 'typo') });
    const { stdout } = await explain(['grafanaagent/main', files, '--cluster', '-n', 'typo']);
    expect(stdout).toContain('✓ LogsInstance typo/logs');
  });

  test('a name with the syntax of a field selector is only a name', async () => {
    expect(await explain(['svc/web,metadata.namespace=port', '-n', 'port'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no Service is named'),
    });
  });

  test('a kind that may not be listed is said to be unread, not empty', async () => {
    const kubeconfig = await accountWith('explainer', '--resource', 'grafanaagents');
    const { stdout } = await explain(['grafanaagent/main', '-n', 'sound'], kubeconfig);
    expect(stdout).toContain('No LogsInstance could be read, because the list is forbidden.');
    expect(stdout).not.toContain('Nothing matches');
  });
});
