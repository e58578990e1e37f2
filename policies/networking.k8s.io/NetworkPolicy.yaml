$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  Installers create it before any workload, so only check and audit judge it. The API server validates its syntax.
x-kubevet:
  group: networking.k8s.io
  kind: NetworkPolicy
  source: kubernetes/api@10b39a3 networking/v1/types.go
  selectors:
    - path: spec.podSelector
      target: { group: "", kind: Pod }
      absentSelectsAll: true
      admission: false
