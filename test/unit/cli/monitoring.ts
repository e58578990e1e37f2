const GRAFANA = 'monitoring.grafana.com/v1alpha1';

export function instance(name, label, metadata = {}) {
  return {
    apiVersion: GRAFANA,
    kind: 'LogsInstance',
    metadata: { name, labels: { agent: label }, ...metadata },
    spec: {},
  };
}

export function agent(name, label, metadata = {}) {
  const spec = { logs: { instanceSelector: { matchLabels: { agent: label } } } };
  return { apiVersion: GRAFANA, kind: 'GrafanaAgent', metadata: { name, ...metadata }, spec };
}
