cases:
  - name: it matches
    object:
      apiVersion: networking.istio.io/v1
      kind: DestinationRule
      metadata: { name: subject }
      spec: { workloadSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: networking.istio.io/v1
      kind: DestinationRule
      metadata: { name: subject }
      spec: { workloadSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect:
      - { rule: selector/no-match, severity: warn, path: spec.workloadSelector.matchLabels, contains: "team=shops" }
