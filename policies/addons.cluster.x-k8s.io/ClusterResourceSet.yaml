$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: addons.cluster.x-k8s.io
  kind: ClusterResourceSet
  source: kubernetes-sigs/cluster-api@ae7ff04 core/reconcilers
  selectors:
    - path: spec.clusterSelector
      target: { group: cluster.x-k8s.io, kind: Cluster }
      empty: none
properties:
  spec: { properties: { clusterSelector: { $ref: label-selector.schema.json } } }
