$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  Installers create it before any workload, so only check and audit judge it. The API server validates its syntax.
x-kubevet:
  group: policy
  kind: PodDisruptionBudget
  source: kubernetes/api@10b39a3 policy/v1/types.go
  selectors:
    - path: spec.selector
      target: { group: "", kind: Pod }
      admission: false
