import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { packagePath } from '../../src/policy/package-root.ts';
import { crd, installCrds, monitoringCrds } from './crds.ts';
import { startKubelet } from './kubelet.ts';
import { until } from './processes.ts';
import { startProxy } from './tcp-proxy.ts';

export const CHART = packagePath('deploy/chart');
export const SECRET = '/api/v1/namespaces/kubevet/secrets/kubevet';
/** As with kube-proxy, a pod gets new connections for a moment after it is told to stop. */
const ENDPOINT_LAG_MS = 1000;

/** The output of a command that must succeed. */
export async function succeeds(running) {
  const result = await running;
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result;
}

export function configurationPath(stage) {
  const kind = stage === 'validate' ? 'validating' : 'mutating';
  return `/apis/admissionregistration.k8s.io/v1/${kind}webhookconfigurations/kubevet-${stage}`;
}

/** What the chart needs of a cluster beyond its API server: a restricted namespace, running pods and a Service. */
export async function hostChart(cluster, { apiServer } = {}) {
  const { api, kubectl, helm } = cluster;
  const kubelet = startKubelet(cluster, { namespace: 'kubevet', apiServer });
  const reports = [
    crd('openreports.io', 'Report', { versions: ['v1alpha1'] }),
    crd('openreports.io', 'ClusterReport', { versions: ['v1alpha1'], scope: 'Cluster' }),
  ];
  await installCrds(cluster, [...monitoringCrds(), ...reports, crd('example.com', 'Widget')]);
  await succeeds(kubectl(['apply', '-f', packagePath('deploy/manifests/namespace.yaml')]));
  let proxy;
  let pinned;

  async function routeService() {
    const { spec } = await api.json({ path: '/api/v1/namespaces/kubevet/services/kubevet' });
    const [{ port, targetPort }] = spec.ports;
    const isEndpoint = (pod) =>
      pod.ready &&
      pod.process.running() &&
      Date.now() < (pod.terminatingSince ?? Number.POSITIVE_INFINITY) + ENDPOINT_LAG_MS &&
      Object.entries(spec.selector).every(([key, value]) => pod.labels[key] === value);
    proxy?.stop();
    proxy = await startProxy({ host: spec.clusterIP, port }, () => {
      const endpoints = kubelet.pods().filter(isEndpoint);
      const pod = pinned ?? endpoints[randomInt(endpoints.length || 1)];
      return pod && { host: pod.ip, port: pod.portNamed(targetPort) };
    });
    return `https://${spec.clusterIP}:${port}`;
  }

  const host = {
    kubelet,
    url: '',
    replicas: () => kubelet.pods().filter((pod) => pod.ready && pod.process.running() && !pod.terminatingSince),
    webhooks: async (stage) => (await api.find({ path: configurationPath(stage) }))?.webhooks ?? [],
    leader: () =>
      until('a leader', async () => {
        for (const pod of host.replicas()) if (await pod.metric('kubevet_leader')) return pod;
      }),
    async release(verb, values = {}) {
      const file = join(cluster.dir, 'values.json');
      writeFileSync(file, JSON.stringify(values));
      return succeeds(helm([verb, 'kubevet', CHART, '--namespace=kubevet', `--values=${file}`]));
    },
    async install(values) {
      kubelet.startTogether = 2;
      await host.release('install', values);
      await host.serving();
      kubelet.startTogether = 1;
    },
    /** Routes the Service, and waits for the replicas and their registration. */
    async serving() {
      host.url = await routeService();
      await host.rolledOut();
      await host.enforcing();
    },
    async rolledOut() {
      const { code } = await kubectl(['-n', 'kubevet', 'rollout', 'status', 'deployment/kubevet', '--timeout=90s']);
      expect(code, host.logs()).toBe(0);
      await until('old pods to go', () => !kubelet.pods().some((pod) => pod.terminatingSince && pod.process.running()));
    },
    enforcing: () =>
      until('a denial', async () => (await write(cluster, agent('probe', 'nothing'), { dryRun: 'All' })) === 'denied'),
    logs: () =>
      kubelet
        .pods()
        .map((pod) => `${pod.name}\n${pod.process.output()}`)
        .join('\n'),
    /** Sends every review to one replica, or to any. */
    async routeTo(pod) {
      pinned = pod;
      proxy.cut();
      // The API server has to notice that its idle connections are closed.
      await sleep(300);
    },
    async stop() {
      await kubelet.stop();
      proxy?.stop();
    },
  };
  return host;
}

const GRAFANA = 'monitoring.grafana.com/v1alpha1';

export function instance(name, label = name) {
  return { apiVersion: GRAFANA, kind: 'LogsInstance', metadata: { name, labels: { agent: label } }, spec: {} };
}

export function agent(name, label = name) {
  const spec = { logs: { instanceSelector: { matchLabels: { agent: label } } } };
  return { apiVersion: GRAFANA, kind: 'GrafanaAgent', metadata: { name }, spec };
}

export function collectionOf({ apiVersion, kind, metadata }) {
  return `/apis/${apiVersion}/namespaces/${metadata.namespace ?? 'default'}/${kind.toLowerCase()}s`;
}

/** Creates a custom resource. It resolves to `admitted`, to `denied`, or to any other failure's message. */
export function write({ api }, body, query = {}) {
  return api.json({ method: 'POST', path: collectionOf(body), body, query }).then(
    () => 'admitted',
    ({ message }) => (message.includes('"validate.kubevet.dev" denied the request') ? 'denied' : message),
  );
}

export function widget(name, spec, namespace = 'default') {
  return { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name, namespace }, spec };
}

/** Chart values with a policy that wants these fields in a Widget's spec. */
export function widgetsNeed(...required) {
  const policy = { 'x-kubevet': { group: 'example.com', kind: 'Widget' }, properties: { spec: { required } } };
  return {
    policies: { 'Widget.yaml': policy },
    rbac: { extraRules: [{ apiGroups: ['example.com'], resources: ['widgets'], verbs: ['list', 'watch'] }] },
  };
}

/** A Deployment whose managedFields are oversized. */
export function largeDeployment(name, namespace = 'default') {
  const env = Array.from({ length: 600 }, (_, n) => ({ name: `SETTING_${n}`, value: `${n}` }));
  const pod = { metadata: { labels: { app: name } }, spec: { containers: [{ name: 'app', image: 'app', env }] } };
  const spec = { replicas: 0, selector: { matchLabels: { app: name } }, template: pod };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, namespace }, spec };
}
