$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.coreos.com
  kind: Probe
  source: prometheus-operator/prometheus-operator@6adcebc pkg/prometheus
  selectors:
    - path: spec.targets.ingress.selector
      target: { group: networking.k8s.io, kind: Ingress }
      dialect: relabel
      when: "!object.?spec.?targets.?staticConfig.hasValue()"
      absentSelectsAll: true
      namespaceNames: spec.targets.ingress.namespaceSelector
properties:
  spec:
    properties:
      targets:
        properties:
          ingress: { properties: { selector: { $ref: "label-selector.schema.json#/$defs/operators" } } }
