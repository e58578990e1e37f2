$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  An empty selector always has the local cluster. The controller's namespace is not known, so any counts. Generators
  inside a matrix or a merge may hold templates, and are not judged.
x-kubevet:
  group: argoproj.io
  kind: ApplicationSet
  source: argoproj/argo-cd@37ee009 applicationset/generators/cluster.go
  selectors:
    - path: spec.generators[].clusters.selector
      target: { group: "", kind: Secret, labels: { argocd.argoproj.io/secret-type: cluster } }
      absentSelectsAll: true
      allNamespaces: true
properties:
  spec:
    properties:
      generators:
        items: { properties: { clusters: { properties: { selector: { $ref: label-selector.schema.json } } } } }
