import { text } from 'node:stream/consumers';
import { apiPath } from '../../src/cluster/api-path.ts';
import { usualResource } from '../../src/model/kind.ts';
import { startCluster } from '../../test/harness/cluster.ts';
import { installCrds, monitoringCrds } from '../../test/harness/crds.ts';
import { until } from '../../test/harness/processes.ts';
import { startKubevet } from './servers.ts';

const WRITERS = 16;
const AUDIT_TIMEOUT_MS = 900_000;
export const VALIDATING = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations';
export const MUTATING = VALIDATING.replace('validating', 'mutating');

export const collectionOf = ({ apiVersion, kind, metadata }) =>
  apiPath({ apiVersion, resource: usualResource(kind) }, metadata.namespace);

export const create = ({ api }, body) =>
  api.json({ method: 'POST', path: collectionOf(body), query: { fieldManager: 'kubectl-create' }, body });

export async function createAll(cluster, objects) {
  const isNamespace = ({ kind }) => kind === 'Namespace';
  for (const batch of [objects.filter(isNamespace), objects.filter((object) => !isNamespace(object))]) {
    const queue = batch.values();
    const writer = async () => {
      for (const object of queue) await create(cluster, object);
    };
    await Promise.all(Array.from({ length: WRITERS }, writer));
  }
}

/** A real API server with the monitoring operators' CRDs. */
export async function startLiveCluster(workspace, options = {}) {
  const cluster = workspace.own(await startCluster(options));
  await installCrds(cluster, monitoringCrds());
  return cluster;
}

/** `kubevet serve --register`, once it has synced, registered and audited. */
export async function startRegistered(workspace, { api, kubeconfig }, { args = [], ...options } = {}) {
  const startedAt = performance.now();
  const seconds = () => (performance.now() - startedAt) / 1000;
  const server = await startKubevet(
    workspace,
    (url) => ['--kubeconfig', kubeconfig, '--register', '--url', url, ...args],
    options,
  );
  const readySeconds = seconds();
  const hasLogged = (message) => server.output().includes(message);
  await until(
    'the audit',
    () => (args.includes('--no-audit') || hasLogged('audited the cluster')) && hasLogged('webhooks registered'),
    AUDIT_TIMEOUT_MS,
  );
  const auditedSeconds = seconds();
  const configurations = await Promise.all([VALIDATING, MUTATING].map((path) => api.json({ path })));
  const urls = configurations
    .flatMap(({ items }) => items.flatMap(({ webhooks }) => webhooks))
    .map(({ clientConfig }) => clientConfig.url);
  const urlFor = (stage) => `${urls.find((url) => url.startsWith(`${server.url}/${stage}/`))}?timeout=5s`;
  return { ...server, urlFor, readySeconds, auditedSeconds };
}

/** The sum of the API server's own series that fit a pattern. */
export async function apiServerMetric({ api }, series) {
  const lines = (await text(await api.open({ path: '/metrics', accept: 'text/plain' }))).split('\n');
  return lines.filter((line) => series.test(line)).reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
