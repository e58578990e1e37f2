cases:
  - name: an agent selects it
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: Integration
      metadata: { name: node, labels: { team: shop } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: GrafanaAgent
        metadata: { name: agent }
        spec: { integrations: { selector: { matchLabels: { team: shop } } } }
    expect: []
  - name: no agent selects it
    object: { apiVersion: monitoring.grafana.com/v1alpha1, kind: Integration, metadata: { name: node } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: GrafanaAgent
        metadata: { name: agent }
        spec: { integrations: { selector: { matchLabels: { team: shop } } } }
    expect: [{ rule: selector/unselected, severity: warn, contains: "Add the label team=shop" }]
