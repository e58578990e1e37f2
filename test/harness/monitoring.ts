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

export function service(name, labels, spec = {}) {
  const ports = [{ name: 'http', port: 80 }];
  return { apiVersion: 'v1', kind: 'Service', metadata: { name, labels }, spec: { ports, ...spec } };
}

export function monitor(name, matchLabels, metadata = {}) {
  const spec = { selector: { matchLabels }, endpoints: [{ port: 'http' }] };
  return { apiVersion: 'monitoring.coreos.com/v1', kind: 'ServiceMonitor', metadata: { name, ...metadata }, spec };
}
