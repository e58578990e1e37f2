cases:
  - name: it matches
    object:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDashboard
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
      kind: GrafanaDashboard
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: grafana.integreatly.org/v1beta1
        kind: Grafana
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: deny, path: spec.instanceSelector, contains: "team=shops" }]
  - name: it looks in its own namespace
    object:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDashboard
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: grafana.integreatly.org/v1beta1
        kind: Grafana
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: [{ rule: selector/no-match, severity: deny, contains: "is in namespace other" }]
  - name: it may cross namespaces
    object:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDashboard
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } }, allowCrossNamespaceImport: true }
    objects:
      - apiVersion: grafana.integreatly.org/v1beta1
        kind: Grafana
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: []
  - name: an update only warns
    object:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDashboard
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } }, allowCrossNamespaceImport: true }
    oldObject:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaDashboard
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    expect: [{ rule: selector/no-match, severity: warn }]
