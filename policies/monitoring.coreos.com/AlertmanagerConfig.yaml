$schema: https://json-schema.org/draft/2020-12/schema
description: A target of Alertmanager. It selects nothing itself.
x-kubevet:
  group: monitoring.coreos.com
  kind: AlertmanagerConfig
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
