import { afterEach, expect, test } from 'vitest';
import { crd, installCrds } from '../../harness/crds.ts';
import { agent, instance } from '../../harness/monitoring.ts';
import { until } from '../../harness/processes.ts';
import { deployment } from '../managed-fields/objects.ts';
import { useStage } from './stage.ts';

const stage = useStage();
afterEach(() => {
  stage.proxy.fault = () => undefined;
});

async function targetThenParent(rounds) {
  const namespace = await stage.namespace();
  const denials = [];
  for (let round = 0; round < rounds; round++) {
    await stage.create(instance(`logs-${round}`, `round-${round}`, { namespace }));
    await stage.create(agent(`agent-${round}`, `round-${round}`, { namespace })).catch((error) => denials.push(error));
  }
  await expect(stage.create(agent('control', 'no-round', { namespace }))).rejects.toThrow('matches no LogsInstance');
  return denials;
}

test('500 parents, each created at once after its target, are all admitted', async () => {
  expect(await targetThenParent(500)).toEqual([]);
});

test('the same holds with every watch cut off', async () => {
  stage.proxy.fault = ({ isWatch }) => isWatch && 'reset';
  stage.proxy.cutWatches();
  const known = async () =>
    /kubevet_inventory_objects{kind="LogsInstance[^}]*} (\d+)/.exec(await stage.kubevet.metrics())[1];
  const before = await known();
  expect(await targetThenParent(500)).toEqual([]);
  expect(await known()).toBe(before);
});

test('a target counts at once in a namespace, or as a pod template, that no watch has brought', async () => {
  await installCrds(stage.cluster, [crd('networking.istio.io', 'Gateway')]);
  await until('workloads to be watched', () => stage.proxy.watchedPaths().includes('/apis/apps/v1/deployments'));
  stage.proxy.fault = ({ isWatch }) => isWatch && 'reset';
  stage.proxy.cutWatches();
  const namespace = await stage.namespace({ logs: 'wanted' });
  const parent = agent('wide', 'far', { namespace: 'default' });
  parent.spec.logs.instanceNamespaceSelector = { matchLabels: { logs: 'wanted' } };
  const spec = { selector: { app: 'shop' } };
  const gateway = { apiVersion: 'networking.istio.io/v1', kind: 'Gateway', metadata: { name: 'edge' }, spec };
  const denied = await stage.cluster.apply([parent, gateway]);
  expect(denied.stderr.match(/denied the request/g)).toHaveLength(2);
  const targets = [instance('logs', 'far', { namespace }), deployment('edge', 1)];
  expect((await stage.cluster.apply([...targets, parent, gateway])).code).toBe(0);
});

test.each([
  ['unreachable', 'reset', 'the API server is unreachable'],
  ['silent', 'hang', 'the API server did not answer in time'],
  ['overloaded', 429, 'the API server is overloaded'],
])('a miss is allowed with a warning, inside the timeout, when the API server is %s', async (_, fault, reason) => {
  const namespace = await stage.namespace();
  stage.proxy.fault = () => fault;
  const { code, stderr } = await stage.cluster.apply(agent('main', 'unknown'), '-n', namespace);
  expect([code, stderr]).toEqual([0, expect.stringContaining('was not checked')]);
  expect(stderr).toContain(reason);
});

test('denials resume when the API server is back', async () => {
  const namespace = await stage.namespace();
  const denial = await until('a denial', async () => {
    const { code, stderr } = await stage.cluster.apply(agent('main', 'none'), '-n', namespace, '--dry-run=server');
    return code === 1 && stderr;
  });
  expect(denial).toContain('matches no LogsInstance');
});
