cases:
  - name: each selector matches
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: MetricsInstance
      metadata: { name: subject }
      spec:
        serviceMonitorSelector: { matchLabels: { team: shop } }
        podMonitorSelector: { matchLabels: { team: shop } }
        probeSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, labels: { team: shop } }
      - { apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: { name: main, labels: { team: shop } } }
      - { apiVersion: monitoring.coreos.com/v1, kind: Probe, metadata: { name: main, labels: { team: shop } } }
    expect: []
  - name: each target is a letter off
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: MetricsInstance
      metadata: { name: subject }
      spec:
        serviceMonitorSelector: { matchLabels: { team: shop } }
        podMonitorSelector: { matchLabels: { team: shop } }
        probeSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, labels: { team: shops } }
      - { apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: { name: main, labels: { team: shops } } }
      - { apiVersion: monitoring.coreos.com/v1, kind: Probe, metadata: { name: main, labels: { team: shops } } }
    expect:
      - { rule: selector/no-match, severity: warn, path: spec.serviceMonitorSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.podMonitorSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.probeSelector, contains: "team=shops" }
  - name: no agent selects it
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: MetricsInstance
      metadata: { name: subject, labels: { team: shops } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: GrafanaAgent
        metadata: { name: agent }
        spec: { metrics: { instanceSelector: { matchLabels: { team: shop } } } }
    expect: [{ rule: selector/unselected, severity: warn, contains: "Change the label team=shops to team=shop" }]
  - name: the only agent has no metrics selector
    object: { apiVersion: monitoring.grafana.com/v1alpha1, kind: MetricsInstance, metadata: { name: subject } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: GrafanaAgent
        metadata: { name: agent }
        spec: { logs: { instanceSelector: {} } }
    expect: [{ rule: selector/unselected, severity: warn, contains: "does not set spec.metrics.instanceSelector" }]
