$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMServiceScrape
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
  selectors:
    - path: spec.selector
      target: { group: "", kind: Service, lookalike: spec.selector }
      dialect: relabel
      absentSelectsAll: true
      namespaceNames: spec.namespaceSelector
      ports: { path: "spec.endpoints[].port", names: "spec.ports[].name" }
properties:
  spec: { properties: { selector: { $ref: "label-selector.schema.json#/$defs/operators" } } }
