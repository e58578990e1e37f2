cases:
  - name: it has the release label
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PrometheusRule
      metadata: { name: shop, labels: { release: stack } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: { name: stack, namespace: monitoring }
        spec: { ruleSelector: { matchLabels: { release: stack } }, ruleNamespaceSelector: {} }
    expect: []
  - name: it lacks the release label
    object: { apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: { name: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: { name: stack, namespace: monitoring }
        spec: { ruleSelector: { matchLabels: { release: stack } }, ruleNamespaceSelector: {} }
    expect: [{ rule: selector/unselected, severity: warn, contains: "Add the label release=stack" }]
  - name: nothing could select it yet
    object: { apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: { name: shop } }
    expect: []
