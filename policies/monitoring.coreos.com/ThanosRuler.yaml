$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.coreos.com
  kind: ThanosRuler
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
  selectors:
    - path: spec.ruleSelector
      target: { group: monitoring.coreos.com, kind: PrometheusRule }
      namespaceSelector: spec.ruleNamespaceSelector
      reverse: true
properties:
  spec:
    properties:
      ruleSelector: { $ref: label-selector.schema.json }
      ruleNamespaceSelector: { $ref: label-selector.schema.json }
