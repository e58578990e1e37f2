$schema: https://json-schema.org/draft/2020-12/schema
description: A target of PushSecret, which must know that it has no namespace.
x-kubevet:
  group: external-secrets.io
  kind: ClusterSecretStore
  scope: Cluster
  source: external-secrets/external-secrets@cc5bfbc pkg/controllers/pushsecret
