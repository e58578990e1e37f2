cases:
  - name: it matches
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlert
      metadata: { name: subject }
      spec: { ruleSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMRule
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlert
      metadata: { name: subject }
      spec: { ruleSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMRule
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.ruleSelector, contains: "team=shops" }]
