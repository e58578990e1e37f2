$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.grafana.com
  kind: LogsInstance
  source: grafana/agent@372611b static/operator/build_hierarchy.go
  selectors:
    - path: spec.podLogsSelector
      target: { group: monitoring.grafana.com, kind: PodLogs }
      namespaceSelector: spec.podLogsNamespaceSelector
      reverse: true
properties:
  spec:
    properties:
      podLogsSelector: { $ref: label-selector.schema.json }
      podLogsNamespaceSelector: { $ref: label-selector.schema.json }
