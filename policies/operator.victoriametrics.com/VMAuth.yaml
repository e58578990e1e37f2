$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMAuth
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
  selectors:
    - path: spec.userSelector
      target: { group: operator.victoriametrics.com, kind: VMUser }
      namespaceSelector: spec.userNamespaceSelector
      absentSelectsAll: has(self.userNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.userSelector)"
      reverse: true
properties:
  spec:
    properties:
      userSelector: { $ref: label-selector.schema.json }
      userNamespaceSelector: { $ref: label-selector.schema.json }
