cases:
  - name: it matches
    object:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDatasource
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: grafana.integreatly.org/v1beta1
        kind: Grafana
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDatasource
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: grafana.integreatly.org/v1beta1
        kind: Grafana
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: deny, path: spec.instanceSelector, contains: "team=shops" }]
