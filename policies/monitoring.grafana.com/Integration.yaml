$schema: https://json-schema.org/draft/2020-12/schema
description: A target of GrafanaAgent. It selects nothing itself.
x-kubevet:
  group: monitoring.grafana.com
  kind: Integration
  source: grafana/agent@372611b static/operator/build_hierarchy.go
