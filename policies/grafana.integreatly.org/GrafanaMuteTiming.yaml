$schema: https://json-schema.org/draft/2020-12/schema
description: The selector is immutable, so an update is never denied.
x-kubevet:
  group: grafana.integreatly.org
  kind: GrafanaMuteTiming
  source: grafana/grafana-operator@60d3ebd controllers/controller_shared.go
  selectors:
    - path: spec.instanceSelector
      target: { group: grafana.integreatly.org, kind: Grafana }
      required: "!updating"
      allNamespaces: self.?allowCrossNamespaceImport.orValue(false)
properties:
  spec: { properties: { instanceSelector: { $ref: label-selector.schema.json } } }
