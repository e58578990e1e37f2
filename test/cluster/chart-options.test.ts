import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import supertest from 'supertest';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/policy/package-root.ts';
import { admissionReview } from '../../src/testing/admission-review.ts';
import { agent, CHART, hostChart, SECRET, succeeds, widget, widgetsNeed, write } from '../harness/chart.ts';
import { startCluster } from '../harness/cluster.ts';
import { crd, installCrds } from '../harness/crds.ts';
import { asFiles, ecdsaCertificate } from '../harness/ecdsa.ts';
import { run, until } from '../harness/processes.ts';

const MANIFESTS = packagePath('deploy/manifests');
const folder = mkdtempSync(join(tmpdir(), 'kubevet-admission-'));
const client = await ecdsaCertificate(['apiserver'], { client: true });
let cluster;
let host;

function saved(name, content) {
  writeFileSync(join(folder, name), JSON.stringify(content));
  return join(folder, name);
}

/** The API server's flag for showing a client certificate to kubevet. */
function clientCertificateFlag() {
  const user = { 'client-certificate-data': btoa(client.cert), 'client-key-data': btoa(client.key) };
  const users = [{ name: 'kubevet.kubevet.svc:10250', user }];
  const kubeConfigFile = saved('kubeconfig', { apiVersion: 'v1', kind: 'Config', users });
  const apiVersion = 'apiserver.config.k8s.io/v1';
  const configuration = { apiVersion, kind: 'WebhookAdmissionConfiguration', kubeConfigFile };
  const plugins = ['Validating', 'Mutating'].map((type) => ({ name: `${type}AdmissionWebhook`, configuration }));
  return `--admission-control-config-file=${saved('config', { apiVersion, kind: 'AdmissionConfiguration', plugins })}`;
}

beforeAll(async () => {
  cluster = await startCluster({ apiServerFlags: [clientCertificateFlag()] });
  host = await hostChart(cluster);
});

afterAll(async () => {
  await host?.stop();
  await cluster?.stop();
  rmSync(folder, { recursive: true });
});

test('the derived role and the plain manifests are current', async () => {
  const script = packagePath('scripts/render-deploy.ts');
  expect(await run(process.execPath, ['--import=tsx', script, '--check'])).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  ['--set=failurPolicy=Fail', 'failurPolicy'],
  ['--set=mode=audit', 'enforce'],
  ['--set=hostNetwork=true', 'which the kubelet has'],
  ['--namespace=default', 'never checks its own namespace'],
])('the chart refuses %s', async (flag, reason) => {
  const { code, stderr } = await cluster.helm(['install', 'kubevet', CHART, '--namespace=kubevet', flag]);
  expect(code).toBe(1);
  expect(stderr).toContain(reason);
});

test('the chart refuses Kubernetes 1.29', async () => {
  const { stderr } = await cluster.helm(['template', CHART, '--kube-version=1.29.0']);
  expect(stderr).toContain('requires kubeVersion: >=1.30.0-0');
});

test('the plain manifests install a working webhook', async () => {
  await succeeds(cluster.kubectl(['apply', '-k', MANIFESTS]));
  await host.serving();
  const before = await host.webhooks('validate');
  // No drift for a GitOps tool to undo.
  await succeeds(cluster.kubectl(['diff', '-k', MANIFESTS]));
  await succeeds(cluster.kubectl(['apply', '-k', MANIFESTS]));
  await succeeds(cluster.kubectl(['apply', '-k', MANIFESTS, '--server-side']));
  expect(await host.webhooks('validate')).toEqual(before);
  await succeeds(cluster.kubectl(['delete', '-f', join(MANIFESTS, 'kubevet.yaml')]));
  // A draining replica would fill the next install's Secret with its own certificate.
  for (const pod of host.kubelet.pods()) await pod.process.stop();
  expect(await host.webhooks('validate')).toEqual([]);
});

test('every option at once, with an ECDSA certificate that is replaced as cert-manager does', async () => {
  await installCrds(cluster, [crd('cert-manager.io', 'Issuer'), crd('cert-manager.io', 'Certificate')]);
  const on = { enabled: true };
  const values = {
    ...widgetsNeed('owner'),
    tls: { certManager: on, clientCa: client.ca },
    networkPolicy: { ...on, from: [{ ipBlock: { cidr: '127.0.0.0/8' } }] },
    serviceMonitor: on,
    prometheusRule: on,
    dashboard: on,
    webhooks: { mutate: false },
    namespaceModes: { 'kube-public': 'warn' },
    ruleModes: { 'churn/*': 'off' },
    denyBatch: true,
    readSecrets: true,
    audit: false,
    podLabels: { team: 'platform' },
    tolerations: [{ operator: 'Exists' }],
  };
  await host.release('install', values);
  const { stdout } = await succeeds(cluster.helm(['get', 'manifest', 'kubevet', '-n', 'kubevet']));
  const asked = loadAll(stdout).find((object) => object?.kind === 'Certificate' && !object.spec.isCA).spec;
  async function issue() {
    const certificate = await ecdsaCertificate(asked.dnsNames);
    const metadata = { name: asked.secretName, namespace: 'kubevet' };
    await succeeds(cluster.apply({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: asFiles(certificate) }));
    return certificate;
  }
  const first = await issue();
  await host.serving();
  expect(await host.webhooks('mutate')).toEqual([]);
  expect(await write(cluster, widget('a', {}))).toBe('denied');
  expect(await write(cluster, widget('a', {}, 'kube-public'))).toBe('admitted');
  expect(await write(cluster, agent('by-helm'), { fieldManager: 'helm' })).toBe('denied');
  expect(Object.keys((await cluster.api.json({ path: SECRET })).data)).toEqual(['format', 'seed']);

  const [{ clientConfig }] = await host.webhooks('validate');
  const forged = supertest(host.url).post(clientConfig.service.path).disableTLSCerts();
  await forged.send(admissionReview(agent('forged'))).expect(401, /client certificate/);

  const second = await issue();
  await until('both replicas to switch', () =>
    host.replicas().every((replica) => replica.process.output().includes('serving a new certificate')),
  );
  expect(atob((await host.webhooks('validate'))[0].clientConfig.caBundle)).toBe(second.ca + first.ca);
  await host.routeTo(undefined);
  expect(await write(cluster, widget('a', {}))).toBe('denied');
});
