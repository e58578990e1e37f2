$schema: https://json-schema.org/draft/2020-12/schema
description: Istio adds the ignored labels itself, and a virtual machine may match instead of a Pod.
x-kubevet:
  group: security.istio.io
  kind: AuthorizationPolicy
  source: istio/istio@86c9f01 pilot/pkg/model
  selectors:
    - path: spec.selector.matchLabels
      shape: map
      target:
        group: ""
        kind: Pod
        also:
          - { group: networking.istio.io, kind: WorkloadEntry }
          - { group: networking.istio.io, kind: WorkloadEntry, labelsAt: spec.labels }
      absentSelectsAll: true
      ignoreKeys: ["service.istio.io/*", "security.istio.io/*", "topology.*", istio.io/rev, kubernetes.io/hostname]
      when: "!object.?spec.?targetRef.hasValue() && size(object.?spec.?targetRefs.orValue([])) == 0"
      allNamespaces: object.metadata.?namespace.orValue('') == 'istio-system'
properties:
  spec:
    properties:
      selector: { properties: { matchLabels: { $ref: "label-selector.schema.json#/$defs/map" } } }
