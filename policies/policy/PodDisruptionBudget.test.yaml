cases:
  - name: it matches
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: "team=shops" }]
  - name: a write is not judged
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    write: {}
    expect: []
