$schema: https://json-schema.org/draft/2020-12/schema
description: The operator converts Prometheus Operator objects and keeps their labels, so those count as targets too.
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMAlertmanager
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
  selectors:
    - path: spec.configSelector
      target:
        group: operator.victoriametrics.com
        kind: VMAlertmanagerConfig
        also: [{ group: monitoring.coreos.com, kind: AlertmanagerConfig }]
      namespaceSelector: spec.configNamespaceSelector
      absentSelectsAll: has(self.configNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.configSelector)"
      reverse: true
properties:
  spec:
    properties:
      configSelector: { $ref: label-selector.schema.json }
      configNamespaceSelector: { $ref: label-selector.schema.json }
