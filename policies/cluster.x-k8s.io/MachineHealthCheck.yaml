$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: cluster.x-k8s.io
  kind: MachineHealthCheck
  source: kubernetes-sigs/cluster-api@ae7ff04 core/reconcilers
  selectors:
    - path: spec.selector
      target: { group: cluster.x-k8s.io, kind: Machine }
      extraLabels: { cluster.x-k8s.io/cluster-name: self.clusterName }
properties:
  spec: { properties: { selector: { $ref: label-selector.schema.json } } }
