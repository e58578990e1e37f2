$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMPodScrape
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
  selectors:
    - path: spec.selector
      target: { group: "", kind: Pod }
      dialect: relabel
      absentSelectsAll: true
      namespaceNames: spec.namespaceSelector
properties:
  spec: { properties: { selector: { $ref: "label-selector.schema.json#/$defs/operators" } } }
