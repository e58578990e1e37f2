$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.coreos.com
  kind: PodMonitor
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
  selectors:
    - path: spec.selector
      target: { group: "", kind: Pod }
      dialect: relabel
      namespaceNames: spec.namespaceSelector
properties:
  spec: { properties: { selector: { $ref: "label-selector.schema.json#/$defs/operators" } } }
