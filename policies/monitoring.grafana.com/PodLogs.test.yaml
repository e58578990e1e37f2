cases:
  - name: it matches
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: PodLogs
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: PodLogs
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: "team=shops" }]
  - name: v1alpha1 looks in its own namespace
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: PodLogs
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: other }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: [{ rule: selector/no-match, severity: warn, contains: spec.namespaceSelector.matchNames }]
  - name: v1alpha2 looks in all
    object:
      apiVersion: monitoring.grafana.com/v1alpha2
      kind: PodLogs
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: other }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
