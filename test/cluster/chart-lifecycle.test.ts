import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { STAGES } from '../../src/model/path-tokens.ts';
import { packagePath } from '../../src/policy/package-root.ts';
import {
  agent,
  CHART,
  configurationPath,
  hostChart,
  largeDeployment,
  SECRET,
  succeeds,
  widget,
  widgetsNeed,
  write,
} from '../harness/chart.ts';
import { startCluster } from '../harness/cluster.ts';
import { until } from '../harness/processes.ts';

const CONFIGURATIONS = 'validatingwebhookconfigurations,mutatingwebhookconfigurations';
const VALUES = { shutdownDelaySeconds: 1 };
let cluster;
let host;

const registration = () => Promise.all(STAGES.map(host.webhooks));

// The tests follow one release from install to uninstall, in order.
beforeAll(async () => {
  cluster = await startCluster();
  host = await hostChart(cluster);
  await host.install(VALUES);
});

afterAll(async () => {
  await host?.stop();
  await cluster?.stop();
});

test('a wiped registration is repaired, and what a cloud provider adds is kept', async () => {
  const path = configurationPath('validate');
  const patch = (body) =>
    cluster.api.json({
      method: 'PATCH',
      path,
      body,
      contentType: 'application/json-patch+json',
      query: { fieldManager: 'cloud' },
    });
  const before = await host.webhooks('validate');
  await patch([{ op: 'remove', path: '/webhooks' }]);
  await expect.poll(() => host.webhooks('validate'), { timeout: 30_000 }).toEqual(before);

  const namespaceSelector = { matchExpressions: [{ key: 'control-plane', operator: 'DoesNotExist' }] };
  await patch([
    { op: 'add', path: '/webhooks/0/namespaceSelector', value: namespaceSelector },
    { op: 'replace', path: '/webhooks/0/timeoutSeconds', value: 29 },
  ]);
  await expect
    .poll(async () => (await host.webhooks('validate'))[0], { timeout: 30_000 })
    .toEqual({ ...before[0], namespaceSelector });
  const { metadata } = await cluster.api.json({ path });
  await sleep(2000);
  expect((await cluster.api.json({ path })).metadata.resourceVersion, 'no edit war').toBe(metadata.resourceVersion);
});

test('helm upgrade and rollback keep the registration and the certificate', async () => {
  const snapshot = () =>
    Promise.all(
      [SECRET, ...STAGES.map(configurationPath)].map(async (path) => {
        const { metadata, data, webhooks } = await cluster.api.json({ path });
        return { uid: metadata.uid, generation: metadata.generation, data, webhooks };
      }),
    );
  const before = await snapshot();
  await host.release('upgrade', { ...VALUES, dashboard: { enabled: true } });
  await succeeds(cluster.helm(['upgrade', 'kubevet', CHART, '-n', 'kubevet', '--server-side=false', '--reuse-values']));
  await succeeds(cluster.helm(['rollback', 'kubevet', '1', '-n', 'kubevet']));
  expect(await snapshot()).toEqual(before);
});

test('emergency removal sticks and keeps the guard, until the next helm upgrade', async () => {
  const removal = /kubectl (delete .*)/.exec(readFileSync(join(CHART, 'templates/NOTES.txt'), 'utf8'))[1];
  expect(readFileSync(packagePath('docs/operations.md'), 'utf8')).toContain(removal);
  await succeeds(cluster.kubectl(removal.split(' ')));
  const leader = await host.leader();
  await until('the leader to notice', () => leader.process.output().includes('"stages":["guard"]'));
  expect((await registration()).map((webhooks) => webhooks.length > 0)).toEqual(
    STAGES.map((stage) => stage === 'guard'),
  );
  expect(
    await Promise.all(STAGES.map((stage) => leader.metric(`kubevet_webhook_registered{stage="${stage}"}`))),
  ).toEqual(STAGES.map((stage) => Number(stage === 'guard')));
  await until('a write to pass', async () => (await write(cluster, agent('unchecked'))) === 'admitted');
  await host.release('upgrade', { ...VALUES, ...widgetsNeed('owner') });
  await host.enforcing();
});

test('nothing is stripped while the guard is missing', async () => {
  await until('stripping to be back', async () => (await host.webhooks('mutate')).length > 0);
  const cloud = [{ op: 'add', path: '/webhooks/0/namespaceSelector', value: { matchLabels: { a: 'b' } } }];
  await succeeds(
    cluster.kubectl([
      'patch',
      'mutatingwebhookconfiguration/kubevet-mutate',
      '--type=json',
      '-p',
      JSON.stringify(cloud),
    ]),
  );
  await cluster.api.json({ method: 'DELETE', path: configurationPath('guard') });
  await until('stripping to stop', async () => (await host.webhooks('mutate')).length === 0);
  await host.release('upgrade', { ...VALUES, ...widgetsNeed('owner') });
  await until('stripping to be back', async () => (await host.webhooks('mutate')).length > 0);
});

test('helm uninstall restores every stripped object with the hook’s own token, and leaves nothing', async () => {
  const spec = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`setting-${n}`, n]));
  const body = widget('large', { ...spec, owner: 'me' });
  await until('Widgets to be stripped', async () =>
    (await cluster.apply(body, '--dry-run=server')).stderr.includes('managed-fields/'),
  );
  await succeeds(cluster.apply([body, largeDeployment('large')]));
  const objects = async () => {
    const { stdout } = await succeeds(
      cluster.kubectl(['get', 'deployments,widgets', '-ojson', '--show-managed-fields']),
    );
    return JSON.parse(stdout).items;
  };
  const isStripped = ({ metadata }) => !metadata.managedFields || 'kubevet.dev/stripped' in metadata.annotations;
  const before = await objects();
  expect(before.filter(isStripped).map(({ kind }) => kind)).toEqual(['Deployment', 'Widget']);
  // An object outlives the policy that stripped it.
  await host.release('upgrade', VALUES);
  const ours = async () =>
    (
      await succeeds(
        cluster.kubectl([
          'get',
          `${CONFIGURATIONS},clusterroles,clusterrolebindings,serviceaccounts,secrets,leases,jobs`,
          '-A',
          '-oname',
        ]),
      )
    ).stdout.match(/.*kubevet.*/g);
  expect((await ours()).join()).not.toContain('restore');

  const { code, stderr } = await cluster.helm(['uninstall', 'kubevet', '-n', 'kubevet', '--timeout=90s']);
  expect(code, stderr + host.logs()).toBe(0);
  const after = await objects();
  expect(after.filter(isStripped)).toEqual([]);
  expect(after.map((object) => object.spec)).toEqual(before.map((object) => object.spec));
  await until('the replicas to exit', () => host.kubelet.pods().every(({ exitCode }) => exitCode === 0));
  expect(await ours()).toBeNull();
});
