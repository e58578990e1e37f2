import { seeded } from '../../test/harness/seeded.ts';

const WORDS = 'api auth billing cart checkout gateway ingest ledger mailer orders search web'.split(' ');
const SUFFIX_CHARACTERS = [...'bcdfghjklmnpqrstvwxz2456789'];
const GRAFANA = 'monitoring.grafana.com/v1alpha1';
const PROMETHEUS = 'monitoring.coreos.com/v1';

export const ENVIRONMENTS = ['dev', 'staging', 'prod'];
export const PORT = 'http';

export const times = (count, make) => Array.from({ length: count }, (_, position) => make(position));

/** Applications with distinct names such as `checkout-x7k2p`. A longer list starts with the shorter one. */
export function applications(count, { perNamespace = count } = {}) {
  const { pick, below } = seeded(1);
  const names = new Set();
  while (names.size < count) names.add(`${pick(WORDS)}-${times(5, () => pick(SUFFIX_CHARACTERS)).join('')}`);
  const traits = seeded(2);
  return Array.from(names, (name, position) => ({
    name,
    namespace: `tenant-${Math.floor(position / perNamespace)}`,
    env: traits.pick(ENVIRONMENTS),
    team: `team-${traits.below(40)}`,
    replicas: 1 + below(20),
  }));
}

/** One slip of the hand before the last character: a letter dropped, doubled or replaced. */
export function misspell(name, { below, pick }) {
  const at = 1 + below(name.length - 2);
  return name.slice(0, at) + pick(['', name[at].repeat(2), '0']) + name.slice(at + 1);
}

function object(apiVersion, kind, { name, namespace, env, team }, { labels, ...body }) {
  return { apiVersion, kind, metadata: { name, namespace, labels: { env, team, ...labels } }, ...body };
}

export const namespace = (name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

export const settings = (count, { name }) => times(count, (n) => ({ name: `SETTING_${n}`, value: `${name}-${n}` }));

export function logsInstance(app) {
  const spec = { clients: [{ url: `https://logs.example.com/${app.team}/push` }] };
  return object(GRAFANA, 'LogsInstance', app, { labels: { agent: app.name }, spec });
}

export function grafanaAgent(app, instanceSelector = { matchLabels: { agent: app.name } }, envVars = 0) {
  const containers = envVars > 0 ? [{ name: 'grafana-agent', env: settings(envVars, app) }] : undefined;
  const spec = { image: 'grafana/agent:v0.44.2', logs: { instanceSelector }, containers };
  return object(GRAFANA, 'GrafanaAgent', app, { spec });
}

export function deployment(
  app,
  container = { name: 'app', image: `example.com/${app.name}:1`, env: settings(3, app) },
) {
  const labels = { app: app.name };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  const spec = { replicas: app.replicas, selector: { matchLabels: labels }, template };
  return object('apps/v1', 'Deployment', app, { labels, spec });
}

export function service(app, selects = app.name) {
  const spec = { clusterIP: 'None', selector: { app: selects }, ports: [{ name: PORT, port: 80, targetPort: 8080 }] };
  return object('v1', 'Service', app, { labels: { app: app.name }, spec });
}

export function serviceMonitor(app, selects = app.name) {
  const spec = { selector: { matchLabels: { app: selects } }, endpoints: [{ port: PORT, interval: '30s' }] };
  return object(PROMETHEUS, 'ServiceMonitor', app, { labels: { release: 'main' }, spec });
}

export function prometheus(app) {
  const spec = { serviceMonitorSelector: { matchLabels: { release: 'main' } }, serviceMonitorNamespaceSelector: {} };
  return object(PROMETHEUS, 'Prometheus', app, { spec });
}

export function endpointSlice(app) {
  return object('discovery.k8s.io/v1', 'EndpointSlice', app, {
    labels: { 'kubernetes.io/service-name': app.name },
    addressType: 'IPv4',
    endpoints: times(app.replicas, (n) => ({ addresses: [`10.0.0.${n + 1}`] })),
  });
}

export function configMap(app, keys) {
  const data = Object.fromEntries(settings(keys, app).map(({ name, value }) => [name, value]));
  return object('v1', 'ConfigMap', app, { data });
}
