import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { binary } from '../harness/binaries.ts';
import { startCluster } from '../harness/cluster.ts';
import { installCrds, monitoringCrds } from '../harness/crds.ts';
import { kubevet, startKubevet, unregister } from '../harness/kubevet.ts';
import { agent, instance } from '../harness/monitoring.ts';
import { run } from '../harness/processes.ts';

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
  await installCrds(cluster, monitoringCrds());
  await cluster.kubectl(['create', 'namespace', 'shop']);
  expect((await cluster.apply(instance('live', 'a', { namespace: 'shop' }))).code).toBe(0);
});
afterAll(() => cluster?.stop());

async function check(objects, flags = [], kubeconfig = cluster.kubeconfigFor(cluster.token, { namespace: 'shop' })) {
  const input = typeof objects === 'string' ? objects : objects.map((object) => JSON.stringify(object)).join('\n');
  const args = ['check', '-', '--cluster', '--kubeconfig', kubeconfig, '-o', 'json', ...flags];
  const { code, stdout, stderr } = await kubevet(args, { input });
  return { code, stderr, ...JSON.parse(stdout || '{}') };
}

test('a live target satisfies a selector, in the context’s namespace or that of -n', async () => {
  expect(await check([agent('main', 'a')])).toMatchObject({ code: 0, findings: [], notes: [] });
  expect((await check([agent('main', 'a')], ['-n', 'default'])).code).toBe(1);
  expect((await cluster.kubectl(['get', 'grafanaagents', '-A', '-o', 'name'])).stdout).toBe('');
});

test('the files in $KUBECONFIG are merged as kubectl merges them', async () => {
  const inShop = cluster.kubeconfigFor(cluster.token, { namespace: 'shop' });
  const { clusters, ...rest } = JSON.parse(readFileSync(inShop, 'utf8'));
  const [absent, partial] = ['absent', 'partial'].map((name) => join(cluster.dir, name));
  writeFileSync(inShop, JSON.stringify(rest));
  writeFileSync(partial, JSON.stringify({ apiVersion: 'v1', kind: 'Config', clusters }));
  const env = { KUBECONFIG: [absent, partial, '', inShop, cluster.kubeconfigFor('wrong')].join(delimiter) };
  const listed = await run(binary('kubectl'), ['get', 'logsinstances', '-o=name', `--cache-dir=${cluster.dir}`], {
    env,
  });
  expect(listed.stdout).toContain('/live');
  const checked = await kubevet(['check', '--cluster'], { env, input: JSON.stringify(agent('main', 'a')) });
  expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining('no findings') });
  const unread = await kubevet(['audit'], { env: { KUBECONFIG: absent } });
  expect(unread).toMatchObject({ code: 2, stderr: expect.stringContaining(`cannot read the kubeconfig ${absent}`) });
});

test('a live near miss is named', async () => {
  expect(await check([agent('main', 'b')])).toMatchObject({
    code: 1,
    findings: [{ rule: 'selector/no-match', namespace: 'shop', message: expect.stringContaining('live') }],
  });
});

test('a file’s object replaces the live one of its name', async () => {
  expect((await check([agent('main', 'a'), instance('live', 'b')])).code).toBe(1);
  expect((await check([instance('live', 'b'), agent('main', 'b')])).code).toBe(0);
});

test('what kubectl get prints is read', async () => {
  for (const format of ['yaml', 'json']) {
    const { stdout } = await cluster.kubectl(['get', 'clusterroles', '-o', format, '--show-managed-fields']);
    const { items } = await cluster.api.json({ path: '/apis/rbac.authorization.k8s.io/v1/clusterroles' });
    expect(await check(stdout)).toMatchObject({ code: 0, errors: [], objects: items.length });
  }
});

test('a kind that the user may not list warns, and does not deny', async () => {
  await cluster.kubectl(['create', 'serviceaccount', 'nobody']);
  const { stdout: token } = await cluster.kubectl(['create', 'token', 'nobody']);
  expect(await check([agent('main', 'b')], [], cluster.kubeconfigFor(token.trim()))).toMatchObject({
    code: 0,
    findings: [{ severity: 'warn', message: expect.stringContaining('forbidden') }],
  });
});

test('credentials that are refused exit with 2', async () => {
  expect(await check([agent('main', 'a')], [], cluster.kubeconfigFor('wrong'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot read the cluster'),
  });
});

test('the note on order foretells what kubectl and the webhook do', async () => {
  const bundle = [agent('early', 'c', { namespace: 'shop' }), instance('late', 'c', { namespace: 'shop' })];
  expect(await check(bundle)).toMatchObject({ code: 0, notes: [{ message: expect.stringContaining('apply twice') }] });

  const server = await startKubevet(cluster, { args: ['--no-audit'] });
  onTestFinished(async () => {
    await server.stop();
    await unregister(cluster);
  });
  expect(await cluster.apply(bundle)).toMatchObject({ code: 1, stderr: expect.stringContaining('instanceSelector') });
  expect((await cluster.apply(bundle)).code).toBe(0);
  expect(await check(bundle)).toMatchObject({ code: 0, notes: [] });
});
