import { apiPath } from '../../../src/cluster/api-path.ts';
import { usualResource } from '../../../src/model/kind.ts';
import { crd } from '../../harness/crds.ts';

export const STAMP = 'kubevet.dev/stripped';
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export const times = (count, make) => Array.from({ length: count }, (_, position) => make(position));

export function deployment(name, envVars = 600) {
  const env = times(envVars, (n) => ({ name: `SETTING_${n}`, value: `value-${n}` }));
  const labels = { app: 'shop' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'app', image: 'shop:1', env }] } };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name },
    spec: { selector: { matchLabels: labels }, template },
  };
}

export function configMap(name, keys = 1000) {
  const data = Object.fromEntries(times(keys, (n) => [`setting-number-${n}`, `value-${n}`]));
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data };
}

export function service(name, ports = 200, type = 'ClusterIP') {
  const spec = { type, selector: { app: 'shop' }, ports: times(ports, (n) => ({ name: `p${n}`, port: 1000 + n })) };
  return { apiVersion: 'v1', kind: 'Service', metadata: { name }, spec };
}

export function widget(name, routes = 400) {
  const spec = { routes: times(routes, (n) => ({ host: `host-${n}.example.com`, backend: `backend-${n}` })) };
  return { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name }, spec };
}

const text = { type: 'string' };
const record = (properties, extra = {}) => ({ type: 'object', properties, ...extra });
const keyed = (keys, items) => ({
  type: 'array',
  items,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': keys,
});

/** Has every way that a schema can divide ownership, and both subresources. */
export function widgetCrd() {
  const route = record({ host: text, port: { type: 'integer', default: 80 }, backend: text }, { required: ['host'] });
  const condition = record({ type: text, reason: text }, { required: ['type'] });
  const schema = record({
    spec: record({
      replicas: { type: 'integer' },
      routes: keyed(['host', 'port'], route),
      tags: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
      steps: { type: 'array', items: text },
      limits: { type: 'object', additionalProperties: text, 'x-kubernetes-map-type': 'atomic' },
      options: { type: 'object', additionalProperties: text },
      free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    }),
    status: record({ replicas: { type: 'integer' }, conditions: keyed(['type'], condition) }),
  });
  const definition = crd('example.com', 'Widget', { schema });
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
  Object.assign(definition.spec.versions[0].subresources, { scale });
  return definition;
}

export const managersOf = (object) => (object.metadata.managedFields ?? []).map(({ manager }) => manager);

export const isStripped = ({ metadata }) => !metadata.managedFields && metadata.annotations?.[STAMP] !== undefined;

/** Reads and writes of one object, under a manager's name. */
export function handle(api, { apiVersion, kind, metadata: { name, namespace = 'default' } }) {
  const resource = { apiVersion, kind, resource: usualResource(kind) };
  const path = apiPath(resource, namespace, name);
  const send =
    (method, contentType) =>
    (body, { to = '', manager = 'controller', ...query } = {}) =>
      api.json({ method, path: path + to, body, contentType, query: { fieldManager: manager, ...query } });
  const apply = send('PATCH', 'application/apply-patch+yaml');
  return {
    get: () => api.json({ path }),
    create: (body, { manager = 'creator', dryRun } = {}) =>
      api.json({ method: 'POST', path: apiPath(resource, namespace), body, query: { fieldManager: manager, dryRun } }),
    replace: send('PUT', undefined),
    patch: send('PATCH', 'application/merge-patch+json'),
    jsonPatch: send('PATCH', 'application/json-patch+json'),
    apply: (body, options = {}) =>
      apply({ apiVersion, kind, ...body, metadata: { ...body.metadata, name } }, { manager: 'applier', ...options }),
    delete: () => api.json({ method: 'DELETE', path }),
  };
}
