import { usualResource } from '../../src/model/kind.ts';
import { until } from './processes.ts';

const ANYTHING = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

/** A CRD that accepts any content, which is all that most tests need of an operator. */
export function crd(
  group,
  kind,
  { versions = ['v1'], plural = usualResource(kind), scope = 'Namespaced', schema = ANYTHING } = {},
) {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      annotations: group.endsWith('.k8s.io') ? { 'api-approved.kubernetes.io': 'unapproved, for tests' } : {},
    },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: versions.map((name, position) => ({
        name,
        served: true,
        storage: position === 0,
        subresources: { status: {} },
        schema: { openAPIV3Schema: schema },
      })),
    },
  };
}

/** Creates CRDs and waits until discovery lists them. */
export async function installCrds({ api }, crds) {
  for (const body of crds) {
    await api.json({ method: 'POST', path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', body });
  }
  for (const { spec } of crds) {
    await until(`${spec.names.kind} to be served`, async () => {
      const { resources } = await api.json({ path: `/apis/${spec.group}/${spec.versions[0].name}` });
      return resources.some(({ name }) => name === spec.names.plural);
    });
  }
}

export function monitoringCrds() {
  const agent = { versions: ['v1alpha1'] };
  return [
    ...['GrafanaAgent', 'MetricsInstance', 'LogsInstance', 'Integration'].map((kind) =>
      crd('monitoring.grafana.com', kind, agent),
    ),
    crd('monitoring.grafana.com', 'PodLogs', { ...agent, plural: 'podlogs' }),
    ...['Prometheus', 'ServiceMonitor', 'PodMonitor', 'Probe', 'PrometheusRule'].map((kind) =>
      crd('monitoring.coreos.com', kind),
    ),
  ];
}
