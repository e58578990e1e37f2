$schema: https://json-schema.org/draft/2020-12/schema
description: An agent gets pods for each subsystem that has an instance, and none when no subsystem has.
x-kubevet:
  group: monitoring.grafana.com
  kind: GrafanaAgent
  source: grafana/agent@372611b static/operator/build_hierarchy.go
  selectors:
    - path: spec.metrics.instanceSelector
      target: { group: monitoring.grafana.com, kind: MetricsInstance }
      namespaceSelector: spec.metrics.instanceNamespaceSelector
      required: "!object.?spec.?paused.orValue(false)"
      anyOf: subsystems
      reverse: true
    - path: spec.logs.instanceSelector
      target: { group: monitoring.grafana.com, kind: LogsInstance }
      namespaceSelector: spec.logs.instanceNamespaceSelector
      required: "!object.?spec.?paused.orValue(false)"
      anyOf: subsystems
      reverse: true
    - path: spec.integrations.selector
      target: { group: monitoring.grafana.com, kind: Integration }
      namespaceSelector: spec.integrations.namespaceSelector
      required: "!object.?spec.?paused.orValue(false)"
      anyOf: subsystems
      reverse: true
properties:
  spec:
    properties:
      metrics:
        properties:
          instanceSelector: { $ref: label-selector.schema.json }
          instanceNamespaceSelector: { $ref: label-selector.schema.json }
      logs:
        properties:
          instanceSelector: { $ref: label-selector.schema.json }
          instanceNamespaceSelector: { $ref: label-selector.schema.json }
      integrations:
        properties:
          selector: { $ref: label-selector.schema.json }
          namespaceSelector: { $ref: label-selector.schema.json }
