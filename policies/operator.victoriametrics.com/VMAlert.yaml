$schema: https://json-schema.org/draft/2020-12/schema
description: The operator converts Prometheus Operator objects and keeps their labels, so those count as targets too.
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMAlert
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
  selectors:
    - path: spec.ruleSelector
      target:
        group: operator.victoriametrics.com
        kind: VMRule
        also: [{ group: monitoring.coreos.com, kind: PrometheusRule }]
      namespaceSelector: spec.ruleNamespaceSelector
      absentSelectsAll: has(self.ruleNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.ruleSelector)"
      reverse: true
properties:
  spec:
    properties:
      ruleSelector: { $ref: label-selector.schema.json }
      ruleNamespaceSelector: { $ref: label-selector.schema.json }
