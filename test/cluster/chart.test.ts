import { X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import supertest from 'supertest';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ApiClient } from '../../src/cluster/api-client.ts';
import { STAGES } from '../../src/model/path-tokens.ts';
import { packagePath } from '../../src/policy/package-root.ts';
import { admissionReview } from '../../src/testing/admission-review.ts';
import {
  agent,
  configurationPath,
  hostChart,
  instance,
  largeDeployment,
  SECRET,
  succeeds,
  write,
} from '../harness/chart.ts';
import { startCluster } from '../harness/cluster.ts';

const ACCOUNT = 'system:serviceaccount:kubevet:kubevet';
const PATIENT = { timeout: 60_000, interval: 500 };
const audit = mkdtempSync(join(tmpdir(), 'kubevet-audit-'));
let cluster;
let host;

const registration = () => Promise.all(STAGES.map(host.webhooks));
const stored = async (name) =>
  (await cluster.api.json({ path: `/apis/apps/v1/namespaces/default/deployments/${name}` })).metadata;

beforeAll(async () => {
  const rules = [{ level: 'Metadata', users: [ACCOUNT] }];
  writeFileSync(join(audit, 'policy'), JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }));
  cluster = await startCluster({
    apiServerFlags: [`--audit-policy-file=${join(audit, 'policy')}`, `--audit-log-path=${join(audit, 'log')}`],
  });
  host = await hostChart(cluster);
  await host.install();
});

afterAll(async () => {
  await host?.stop();
  await cluster?.stop();
  rmSync(audit, { recursive: true });
});

test('two replicas that start at once serve under one CA, the one that is registered', async () => {
  const { data } = await cluster.api.json({ path: SECRET });
  expect(atob(data.format)).toBe('1');
  expect(new Set((await registration()).flat().map(({ clientConfig }) => clientConfig.caBundle))).toEqual(
    new Set([data['ca.crt']]),
  );
  expect(new X509Certificate(atob(data['tls.crt'])).subjectAltName).toBe('DNS:kubevet.kubevet.svc');
  expect(host.replicas()).toHaveLength(2);
  for (const replica of host.replicas()) {
    await host.routeTo(replica);
    expect(await write(cluster, agent('alone'))).toBe('denied');
    expect(replica.process.output()).not.toContain('serving a new certificate');
  }
  await host.routeTo(undefined);
});

test('the three cases hold', async () => {
  const denied = await cluster.kubectl(['apply', '-f', packagePath('examples/cases/agent-near-miss.yaml')]);
  expect(denied.code).toBe(1);
  expect(denied.stderr).toMatch(/primary.*grafana-agent-logs/s);
  const warned = await succeeds(cluster.kubectl(['apply', '-f', packagePath('examples/cases/consul-nodeport.yaml')]));
  expect(warned.stderr).toMatch(/^Warning: .*service-sync/m);
  await succeeds(cluster.apply(largeDeployment('large')));
  expect((await stored('large')).managedFields).toBeUndefined();
});

test('the guard gives a stripped object its owners back at a server-side apply', async () => {
  await succeeds(cluster.apply(largeDeployment('adopted')));
  await succeeds(cluster.apply(largeDeployment('adopted'), '--server-side'));
  const { managedFields, annotations } = await stored('adopted');
  expect(managedFields.map(({ manager }) => manager)).not.toContain('before-first-apply');
  expect(annotations).not.toHaveProperty(['kubevet.dev/stripped']);
});

test('a target-first bundle passes a dry run when its objects reach different replicas', async () => {
  const [one, other] = host.replicas();
  await host.routeTo(one);
  await succeeds(cluster.apply(instance('dry'), '--dry-run=server'));
  await host.routeTo(other);
  const { stderr } = await succeeds(cluster.apply(agent('dry'), '--dry-run=server'));
  expect(stderr).toMatch(/^Warning: .*dry/m);
  expect(stderr).not.toContain('not checked');
  expect(await write(cluster, agent('dry')), 'a real write').toBe('denied');
  await host.routeTo(undefined);
});

test('a replica that is stuck terminating on a lost node is not waited for', async () => {
  const { spec } = await cluster.api.json({ path: '/apis/apps/v1/namespaces/kubevet/deployments/kubevet' });
  const metadata = { name: 'lost', labels: spec.selector.matchLabels, finalizers: ['example.com/node'] };
  const path = '/api/v1/namespaces/kubevet/pods';
  const patch = (to, body) =>
    cluster.api.json({ method: 'PATCH', path: `${path}/${to}`, body, contentType: 'application/merge-patch+json' });
  host.kubelet.startTogether = 9;
  await cluster.api.json({ method: 'POST', path, body: { metadata, spec: spec.template.spec } });
  await patch('lost/status', { status: { phase: 'Running', podIP: '127.129.0.0' } });
  await cluster.api.json({ method: 'DELETE', path: `${path}/lost` });
  host.kubelet.startTogether = 1;
  await sleep(600);
  expect(await write(cluster, agent('unmatched'), { dryRun: 'All' })).toBe('denied');
  await patch('lost', { metadata: { finalizers: null } });
});

test('the audit posts an Event, and writes and withdraws a Report', async () => {
  await succeeds(cluster.kubectl(['create', 'namespace', 'audited']));
  const inAudited = (object) => ({ ...object, metadata: { ...object.metadata, namespace: 'audited' } });
  const list = async (kind) => (await succeeds(cluster.kubectl(['-n', 'audited', 'get', kind, '-ojson']))).stdout;
  expect(await write(cluster, inAudited(agent('stored')), { fieldManager: 'helm' })).toBe('admitted');
  await expect.poll(() => list('events'), PATIENT).toContain('SelectorNoMatch');
  await expect.poll(() => list('reports'), PATIENT).toContain('selector/no-match');
  await succeeds(cluster.kubectl(['-n', 'audited', 'delete', 'grafanaagent', 'stored']));
  await expect.poll(async () => JSON.parse(await list('reports')).items, PATIENT).toEqual([]);
});

test('nothing that the replicas asked for was forbidden', async () => {
  const calls = readFileSync(join(audit, 'log'), 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  expect(calls.map(({ objectRef }) => objectRef?.resource)).toEqual(
    expect.arrayContaining([
      'logsinstances',
      'pods',
      'leases',
      'secrets',
      'events',
      'reports',
      'validatingwebhookconfigurations',
    ]),
  );
  const refused = calls.filter(({ responseStatus }) => responseStatus?.code === 403);
  expect(refused.map(({ verb, requestURI }) => `${verb} ${requestURI}`)).toEqual([]);
});

test('the role cannot read other Secrets, edit another webhook or write to a workload', async () => {
  const { stdout: token } = await succeeds(cluster.kubectl(['-n', 'kubevet', 'create', 'token', 'kubevet']));
  const api = new ApiClient({ kubeconfig: cluster.kubeconfigFor(token.trim()) });
  const patch = { method: 'PATCH', body: {}, contentType: 'application/merge-patch+json' };
  const configurations = '/apis/admissionregistration.k8s.io/v1';
  for (const call of [
    { path: '/api/v1/secrets' },
    { path: '/api/v1/namespaces/kubevet/secrets' },
    { path: '/api/v1/namespaces/kubevet/secrets/sh.helm.release.v1.kubevet.v1' },
    { path: '/api/v1/namespaces/kubevet/secrets', method: 'POST', body: { metadata: { name: 'new' } } },
    { path: `${configurations}/validatingwebhookconfigurations/other`, ...patch },
    { path: `${configurations}/mutatingwebhookconfigurations/other`, ...patch },
    { path: `${configurations}/mutatingwebhookconfigurations`, method: 'POST', body: { metadata: { name: 'new' } } },
    { path: '/apis/apps/v1/namespaces/default/deployments/large', ...patch },
    { path: '/apis/openreports.io/v1alpha1/namespaces/default/reports/other', method: 'DELETE' },
  ]) {
    await expect(api.json(call), call.path).rejects.toMatchObject({ status: 403 });
  }
  await api.json({ path: configurationPath('validate'), ...patch });
  api.close();
});

test('a review without the token gets a 401', async () => {
  const send = (path) =>
    supertest(host.url)
      .post(path)
      .disableTLSCerts()
      .send(admissionReview(agent('forged')));
  const [[validate], , [guard]] = await Promise.all(['validate', 'mutate', 'guard'].map(host.webhooks));
  for (const path of ['/validate', '/mutate', '/guard', '/peers']) await send(path).expect(401);
  await send(guard.clientConfig.service.path.replace('guard', 'validate')).expect(401);
  await send(validate.clientConfig.service.path).expect(200);
});
