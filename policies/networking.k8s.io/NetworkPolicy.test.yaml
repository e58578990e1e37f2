cases:
  - name: it matches
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: subject }
      spec: { podSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: subject }
      spec: { podSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.podSelector, contains: "team=shops" }]
  - name: a default policy may precede every Pod
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: subject }
      spec: { podSelector: {} }
    expect: []
