cases:
  - name: it has the release label
    object:
      apiVersion: monitoring.coreos.com/v1alpha1
      kind: ScrapeConfig
      metadata: { name: shop, labels: { release: stack } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: { name: stack, namespace: monitoring }
        spec: { scrapeConfigSelector: { matchLabels: { release: stack } }, scrapeConfigNamespaceSelector: {} }
    expect: []
  - name: it lacks the release label
    object: { apiVersion: monitoring.coreos.com/v1alpha1, kind: ScrapeConfig, metadata: { name: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: { name: stack, namespace: monitoring }
        spec: { scrapeConfigSelector: { matchLabels: { release: stack } }, scrapeConfigNamespaceSelector: {} }
    expect: [{ rule: selector/unselected, severity: warn, contains: "Add the label release=stack" }]
  - name: nothing could select it yet
    object: { apiVersion: monitoring.coreos.com/v1alpha1, kind: ScrapeConfig, metadata: { name: shop } }
    expect: []
