$schema: https://json-schema.org/draft/2020-12/schema
description: Istio adds the ignored labels itself, and a virtual machine may match instead of a Pod.
x-kubevet:
  group: security.istio.io
  kind: PeerAuthentication
  source: istio/istio@86c9f01 pilot/pkg/security/authn/policy_applier.go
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
      inert:
        when: object.metadata.?namespace.orValue('') == 'istio-system'
        reason: in the root namespace, by default istio-system, Istio skips a PeerAuthentication that has a selector
        fix: Move it to the workloads' namespace, or drop the selector to make it mesh-wide.
properties:
  spec:
    properties:
      selector: { properties: { matchLabels: { $ref: "label-selector.schema.json#/$defs/map" } } }
