$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.coreos.com
  kind: Prometheus
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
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
    - path: spec.scrapeConfigSelector
      target: { group: monitoring.coreos.com, kind: ScrapeConfig }
      namespaceSelector: spec.scrapeConfigNamespaceSelector
      reverse: true
    - path: spec.ruleSelector
      target: { group: monitoring.coreos.com, kind: PrometheusRule }
      namespaceSelector: spec.ruleNamespaceSelector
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
      scrapeConfigSelector: { $ref: label-selector.schema.json }
      scrapeConfigNamespaceSelector: { $ref: label-selector.schema.json }
      ruleSelector: { $ref: label-selector.schema.json }
      ruleNamespaceSelector: { $ref: label-selector.schema.json }
