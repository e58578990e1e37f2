$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.grafana.com
  kind: MetricsInstance
  source: grafana/agent@372611b static/operator/build_hierarchy.go
  selectors:
    - path: spec.serviceMonitorSelector
      target: { group: monitoring.coreos.com, kind: ServiceMonitor }
      namespaceSelector: spec.serviceMonitorNamespaceSelector
      reverse: true
    - path: spec.podMonitorSelector
      target: { group: monitoring.coreos.com, kind: PodMonitor }
      namespaceSelector: spec.podMonitorNamespaceSelector
      reverse: true
    - path: spec.probeSelector
      target: { group: monitoring.coreos.com, kind: Probe }
      namespaceSelector: spec.probeNamespaceSelector
      reverse: true
properties:
  spec:
    properties:
      serviceMonitorSelector: { $ref: label-selector.schema.json }
      serviceMonitorNamespaceSelector: { $ref: label-selector.schema.json }
      podMonitorSelector: { $ref: label-selector.schema.json }
      podMonitorNamespaceSelector: { $ref: label-selector.schema.json }
      probeSelector: { $ref: label-selector.schema.json }
      probeNamespaceSelector: { $ref: label-selector.schema.json }
