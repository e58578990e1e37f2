$schema: https://json-schema.org/draft/2020-12/schema
description: A target of Prometheus and PrometheusAgent. It selects nothing itself.
x-kubevet:
  group: monitoring.coreos.com
  kind: ScrapeConfig
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
