cases:
  - name: it is selected
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlertmanagerConfig
      metadata: { name: subject, labels: { team: shop } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAlertmanager
        metadata: { name: main }
        spec: { configSelector: { matchLabels: { team: shop } } }
    expect: []
  - name: it lacks the label
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlertmanagerConfig
      metadata: { name: subject }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAlertmanager
        metadata: { name: main }
        spec: { configSelector: { matchLabels: { team: shop } } }
    expect: [{ rule: selector/unselected, severity: warn, contains: "Add the label team=shop" }]
