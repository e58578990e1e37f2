$schema: https://json-schema.org/draft/2020-12/schema
description: A target of VMAuth, which is all that is checked.
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMUser
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
