import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readManifests } from '../../../src/manifests/read-manifests.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { crd } from '../../harness/crds.ts';
import { until } from '../../harness/processes.ts';

export function reportCrds() {
  const versions = ['v1alpha1'];
  return [
    crd('openreports.io', 'Report', { versions }),
    crd('openreports.io', 'ClusterReport', { versions, scope: 'Cluster' }),
  ];
}

export function inNamespace(namespace, ...objects) {
  const placed = objects.map((object) => ({ ...object, metadata: { ...object.metadata, namespace } }));
  return [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, ...placed];
}

export async function store(cluster, objects) {
  expect(await cluster.apply(objects)).toMatchObject({ code: 0 });
}

/** A kubeconfig that goes through the proxy with the shipped role, and the right to register that the chart replaces. */
export async function shippedAccount(cluster, proxy) {
  const { manifests } = await readManifests([packagePath('deploy/manifests/kubevet.yaml')]);
  const role = manifests.map(({ object }) => object).find(({ kind }) => kind === 'ClusterRole');
  role.rules.push({ apiGroups: ['admissionregistration.k8s.io'], resources: ['*'], verbs: ['*'] });
  await store(cluster, role);
  await cluster.kubectl(['create', 'serviceaccount', 'kubevet']);
  const binding = ['--clusterrole', role.metadata.name, '--serviceaccount', 'default:kubevet'];
  await cluster.kubectl(['create', 'clusterrolebinding', 'kubevet', ...binding]);
  const { stdout: token } = await cluster.kubectl(['create', 'token', 'kubevet']);
  const { server } = JSON.parse(readFileSync(proxy.kubeconfig, 'utf8')).clusters[0].cluster;
  return cluster.kubeconfigFor(token.trim(), { server });
}

export async function eventsIn({ api }, namespace) {
  const { items } = await api.json({ path: `/api/v1/namespaces/${namespace}/events` });
  return items.filter(({ source }) => source.component === 'kubevet');
}

/** Waits for an Event with this reason on an object, given as `namespace/name`. */
export function eventOn(cluster, object, reason, text = '') {
  const [namespace, name] = object.split('/');
  return until(`${reason} on ${object}`, async () =>
    (await eventsIn(cluster, namespace)).find(
      (event) => event.involvedObject.name === name && event.reason === reason && event.message.includes(text),
    ),
  );
}

export function reportOf({ api }, namespace) {
  const collection = namespace ? `namespaces/${namespace}/reports` : 'clusterreports';
  return api.find({ path: `/apis/openreports.io/v1alpha1/${collection}/kubevet` });
}
