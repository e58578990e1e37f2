cases:
  - name: it matches
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlertmanager
      metadata: { name: subject }
      spec: { configSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAlertmanagerConfig
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlertmanager
      metadata: { name: subject }
      spec: { configSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAlertmanagerConfig
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.configSelector, contains: "team=shops" }]
