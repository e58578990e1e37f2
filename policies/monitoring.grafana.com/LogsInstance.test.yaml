cases:
  - name: it matches
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: LogsInstance
      metadata: { name: subject }
      spec: { podLogsSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: PodLogs
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: LogsInstance
      metadata: { name: subject }
      spec: { podLogsSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: PodLogs
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.podLogsSelector, contains: "team=shops" }]
