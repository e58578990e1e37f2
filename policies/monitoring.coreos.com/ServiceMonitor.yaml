$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  A monitor that names namespaces often waits for a Service that only the cluster provides, such as the kubelet's, so
  only one that looks beside itself needs a match.
x-kubevet:
  group: monitoring.coreos.com
  kind: ServiceMonitor
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
  selectors:
    - path: spec.selector
      target: { group: "", kind: Service, lookalike: spec.selector }
      dialect: relabel
      namespaceNames: spec.namespaceSelector
      required: >-
        !object.?spec.?namespaceSelector.?any.orValue(false) &&
        size(object.?spec.?namespaceSelector.?matchNames.orValue([])) == 0
      ports: { path: "spec.endpoints[].port", names: "spec.ports[].name" }
properties:
  spec: { properties: { selector: { $ref: "label-selector.schema.json#/$defs/operators" } } }
