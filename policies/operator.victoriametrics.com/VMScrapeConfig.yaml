$schema: https://json-schema.org/draft/2020-12/schema
description: A target of VMAgent, which is all that is checked.
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMScrapeConfig
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
