$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: external-secrets.io
  kind: ClusterExternalSecret
  scope: Cluster
  source: external-secrets/external-secrets@cc5bfbc pkg/controllers/clusterexternalsecret
  selectors:
    - path: spec.namespaceSelector
      target: { group: "", kind: Namespace }
    - path: spec.namespaceSelectors[]
      target: { group: "", kind: Namespace }
