$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.grafana.com
  kind: PodLogs
  resource: podlogs
  source: >-
    grafana/agent@372611b static/operator/build_hierarchy.go, internal/component/loki/source/podlogs/reconciler.go
  selectors:
    - path: spec.selector
      target: { group: "", kind: Pod }
      versions: [v1alpha1]
      dialect: relabel
      namespaceNames: spec.namespaceSelector
    - path: spec.selector
      target: { group: "", kind: Pod }
      versions: [v1alpha2]
      namespaceSelector: spec.namespaceSelector
      allNamespaces: true
properties:
  spec:
    properties:
      selector: { $ref: "label-selector.schema.json#/$defs/operators" }
      namespaceSelector: { $ref: label-selector.schema.json }
