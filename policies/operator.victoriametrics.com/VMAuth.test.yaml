cases:
  - name: it matches
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAuth
      metadata: { name: subject }
      spec: { userSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMUser
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAuth
      metadata: { name: subject }
      spec: { userSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMUser
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.userSelector, contains: "team=shops" }]
