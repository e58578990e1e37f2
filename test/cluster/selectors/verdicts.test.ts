import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { scratch } from '../../harness/scratch.ts';
import { useStage } from './stage.ts';

const NEAR_MISS = readFileSync(new URL('../../../examples/cases/agent-near-miss.yaml', import.meta.url), 'utf8');
const CLEAN = { code: 0, stderr: '' };
const stage = useStage();
const apply = (manifests, namespace, ...flags) => stage.cluster.apply(manifests, '-n', namespace, ...flags);
const kubectl = (namespace, ...args) => stage.cluster.kubectl(['-n', namespace, ...args]);

describe('a direct write', () => {
  test.each([[[]], [['--dry-run=server']]])('is denied with its near miss: kubectl apply %j', async (flags) => {
    const { code, stdout, stderr } = await apply(NEAR_MISS, await stage.namespace(), ...flags);
    expect(code).toBe(1);
    expect(stdout).toContain('logsinstance.monitoring.grafana.com/primary created');
    expect(stderr).toMatch(/denied the request.*LogsInstance primary.*agent=grafana-agent-logs/s);
  });

  test('passes on the very next apply once the label is fixed', async () => {
    const namespace = await stage.namespace();
    expect((await apply(NEAR_MISS, namespace)).code).toBe(1);
    const fixed = await apply(
      NEAR_MISS.replace('{ agent: grafana-agent-logs }', '{ agent: grafana-agent }'),
      namespace,
    );
    expect(fixed.code).toBe(0);
    expect(fixed.stdout).toContain('grafanaagent.monitoring.grafana.com/grafana-agent created');
  });

  test('is denied with no instance at all', async () => {
    const { code, stderr } = await apply(agent('main', 'nowhere'), await stage.namespace());
    expect(code).toBe(1);
    expect(stderr).toContain('Apply the LogsInstance first, or apply again if it comes later in the same file');
  });

  test('is warned about the release label that its Prometheus wants, and about a port name', async () => {
    const namespace = await stage.namespace();
    const spec = { serviceMonitorSelector: { matchLabels: { release: 'stack' } } };
    const prometheus = { apiVersion: 'monitoring.coreos.com/v1', kind: 'Prometheus', metadata: { name: 'k8s' }, spec };
    await apply([prometheus, service('shop', { app: 'shop' }, { ports: [{ name: 'web', port: 80 }] })], namespace);
    const { code, stderr } = await apply(monitor('shop', { app: 'shop' }), namespace);
    expect(code).toBe(0);
    expect(stderr).toMatch(/Warning: .*No Prometheus selects this ServiceMonitor.*release=stack/s);
    expect(stderr).toMatch(/Warning: .*port.*http.*web/s);
    await kubectl(namespace, 'delete', 'prometheus/k8s');
  });
});

describe('a dry run', () => {
  test('admits a bundle whose target comes first, says what that rests on, and stores nothing', async () => {
    const namespace = await stage.namespace();
    const { code, stderr } = await apply([instance('logs', 'a'), agent('main', 'a')], namespace, '--dry-run=server');
    expect(code).toBe(0);
    expect(stderr).toContain('exists only in your dry run');
    expect((await apply(agent('main', 'a'), namespace)).code).toBe(1);
  });

  test('counts for no other user', async () => {
    const namespace = await stage.namespace();
    await apply(instance('logs', 'b'), namespace, '--dry-run=server');
    const other = ['--as=other', '--as-group=system:masters', '--dry-run=server'];
    const { code, stderr } = await apply(agent('main', 'b'), namespace, ...other);
    expect([code, stderr]).toEqual([1, expect.stringContaining('matches no LogsInstance')]);
  });
});

describe('a batch write, parent first', () => {
  const bundle = [
    agent('main', 'c'),
    monitor('shop', { app: 'shop' }),
    instance('logs', 'c'),
    service('shop', { app: 'shop' }),
  ];

  test('converges when the whole bundle is dry-run and then applied, as Flux does', async () => {
    const namespace = await stage.namespace();
    const flux = ['--server-side', '--force-conflicts', '--field-manager=kustomize-controller'];
    const rehearsal = await apply(bundle, namespace, ...flux, '--dry-run=server');
    expect([rehearsal.code, rehearsal.stderr]).toEqual([0, expect.stringContaining('matches no LogsInstance')]);
    expect((await apply(bundle, namespace, ...flux)).code).toBe(0);
    expect(await apply(bundle, namespace, ...flux, '--dry-run=server')).toMatchObject(CLEAN);
  });

  test('installs and upgrades with Helm', async () => {
    const namespace = await stage.namespace();
    const chart = scratch({
      'Chart.yaml': 'apiVersion: v2\nname: agent\nversion: 1.0.0\n',
      'templates/agent.yaml': agent('main', '{{ .Values.label }}'),
      'templates/instance.yaml': instance('logs', '{{ .Values.label }}'),
    });
    for (const [verb, label] of [
      ['install', 'one'],
      ['upgrade', 'two'],
    ]) {
      const { code, stderr } = await stage.cluster.helm([
        verb,
        'agent',
        chart,
        '-n',
        namespace,
        `--set=label=${label}`,
      ]);
      expect(code, stderr).toBe(0);
    }
    expect((await kubectl(namespace, 'get', 'grafanaagent/main', '-o=yaml')).stdout).toContain('agent: two');
  });

  test('is still denied a selector that can never match', async () => {
    const never = agent('main', 'd');
    never.spec.logs.instanceSelector.matchExpressions = [{ key: 'agent', operator: 'DoesNotExist' }];
    const { code, stderr } = await apply(never, await stage.namespace(), '--field-manager=helm');
    expect([code, stderr]).toEqual([1, expect.stringContaining('can never match')]);
  });
});

describe('a dangling object', () => {
  async function dangling() {
    const namespace = await stage.namespace();
    await apply([instance('logs', 'e'), agent('main', 'e', { finalizers: ['example.com/hold'] })], namespace);
    await kubectl(namespace, 'delete', 'logsinstance/logs');
    return (...args) => kubectl(namespace, ...args);
  }
  const DROP_FINALIZER = ['patch', 'grafanaagent/main', '--type=merge', '-p={"metadata":{"finalizers":null}}'];

  test('loses its finalizer while it terminates', async () => {
    const run = await dangling();
    await run('delete', 'grafanaagent/main', '--wait=false');
    expect(await run(...DROP_FINALIZER)).toMatchObject(CLEAN);
    expect((await run('get', 'grafanaagent/main')).stderr).toContain('NotFound');
  });

  test('takes any write that leaves the selector alone, and none that breaks it anew', async () => {
    const run = await dangling();
    expect((await run(...DROP_FINALIZER)).code).toBe(0);
    expect((await run('label', 'grafanaagent/main', 'team=shop')).code).toBe(0);
    const changed = JSON.stringify({ spec: agent('main', 'other').spec });
    expect((await run('patch', 'grafanaagent/main', '--type=merge', '-p', changed)).code).toBe(1);
  });
});

describe('another namespace', () => {
  const grant = async (namespace, user, verbs, resources) => {
    await kubectl(namespace, 'create', 'role', user, `--verb=${verbs}`, `--resource=${resources}`);
    await kubectl(namespace, 'create', 'rolebinding', user, `--role=${user}`, `--user=${user}`);
  };

  test('is named only to a user who may list it', async () => {
    const [own, other] = [await stage.namespace(), await stage.namespace()];
    await apply([instance('hidden-exact', 'wanted'), instance('hidden-near', 'wanted-hidden')], other);
    const parent = agent('hidden-parent', 'wanted');
    parent.spec.logs = { instanceSelector: { matchLabels: { agent: 'wanted' } }, instanceNamespaceSelector: {} };
    parent.spec.metrics = { instanceSelector: { matchLabels: { hidden: 'yes' } }, instanceNamespaceSelector: {} };
    await apply(parent, other);
    const everywhere = agent('wide', 'wanted-hiddn');
    everywhere.spec.logs.instanceNamespaceSelector = {};
    const child = { ...instance('child', 'f'), kind: 'MetricsInstance' };
    const told = {};
    for (const user of ['outsider', 'insider']) {
      await grant(own, user, 'get,create', 'grafanaagents,metricsinstances');
      if (user === 'insider') await grant(other, user, 'list', 'grafanaagents,logsinstances');
      const answer = await apply(
        [agent('local', 'wanted'), everywhere, child],
        own,
        `--as=${user}`,
        '--dry-run=server',
      );
      expect(answer.stderr.match(/denied the request/g)).toHaveLength(2);
      expect(answer.stderr).toContain('No GrafanaAgent selects this MetricsInstance');
      told[user] = answer.stderr;
    }
    for (const secret of [other, 'hidden-exact', 'hidden-near', 'wanted-hidden', 'hidden-parent', 'hidden=yes']) {
      expect(told.insider).toContain(secret);
    }
    expect(told.outsider).not.toContain(other);
    expect(told.outsider).not.toContain('hidden');
  });
});
