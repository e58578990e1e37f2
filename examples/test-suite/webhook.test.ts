import { fileURLToPath } from 'node:url';
import { type AdmissionResponse, type KubeObject, loadPolicies, review } from 'kubevet';
import { type AdmissionReview, admissionReview, applyPatch, testApp, testContext } from 'kubevet/testing';
import request from 'supertest';
import { expect, test } from 'vitest';

const policies = loadPolicies([fileURLToPath(new URL('policies', import.meta.url))]);

const instance: KubeObject = {
  apiVersion: 'monitoring.grafana.com/v1alpha1',
  kind: 'LogsInstance',
  metadata: { name: 'primary', labels: { agent: 'logs' } },
};
const app = testApp({ policies, objects: [instance] });

function agent(label: string): KubeObject {
  const spec = { logs: { instanceSelector: { matchLabels: { agent: label } } } };
  return { apiVersion: instance.apiVersion, kind: 'GrafanaAgent', metadata: { name: 'main' }, spec };
}

async function post(path: string, body: AdmissionReview): Promise<AdmissionResponse> {
  return (await request(app).post(path).send(body).expect(200)).body.response;
}

test('admits a selector that matches', async () => {
  expect((await post('/validate', admissionReview(agent('logs')))).allowed).toBe(true);
});

test('denies a selector that matches nothing, and names the nearest miss', async () => {
  const { allowed, status } = await post('/validate', admissionReview(agent('log')));
  expect(allowed).toBe(false);
  expect(status?.message).toContain('primary');
});

test('only warns when Helm makes that write', async () => {
  const { allowed, warnings } = await post('/validate', admissionReview(agent('log'), { fieldManager: 'helm' }));
  expect(allowed).toBe(true);
  expect(warnings?.join()).toContain('instanceSelector');
});

test('strips oversized managedFields and nothing else', async () => {
  const keys = Array.from({ length: 3000 }, (_, position) => `setting-${position}`);
  const fieldsV1 = { 'f:data': Object.fromEntries(keys.map((key) => [`f:${key}`, {}])) };
  const entry = { manager: 'kubectl-create', operation: 'Update', apiVersion: 'v1', fieldsType: 'FieldsV1', fieldsV1 };
  const data = Object.fromEntries(keys.map((key) => [key, 'on']));
  const metadata = { name: 'settings', managedFields: [entry] };
  const sent = admissionReview({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data });

  const stored = applyPatch(sent.request.object, await post('/mutate', sent));
  expect(JSON.stringify(stored.metadata)).not.toContain('f:setting-');
  expect(stored.data).toEqual(data);
});

test('applies a policy of your own, without HTTP', async () => {
  const object = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'small' }, spec: {} };
  const { findings } = await review({ object }, testContext({ policies }));
  expect(findings).toMatchObject([{ rule: 'schema/required', severity: 'deny', path: 'spec.owner' }]);
});
