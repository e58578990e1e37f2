cases:
  - name: each selector matches
    object:
      apiVersion: monitoring.coreos.com/v1alpha1
      kind: PrometheusAgent
      metadata: { name: subject }
      spec:
        serviceMonitorSelector: { matchLabels: { team: shop } }
        podMonitorSelector: { matchLabels: { team: shop } }
        probeSelector: { matchLabels: { team: shop } }
        scrapeConfigSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, labels: { team: shop } }
      - { apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: { name: main, labels: { team: shop } } }
      - { apiVersion: monitoring.coreos.com/v1, kind: Probe, metadata: { name: main, labels: { team: shop } } }
      - apiVersion: monitoring.coreos.com/v1alpha1
        kind: ScrapeConfig
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: each target is a letter off
    object:
      apiVersion: monitoring.coreos.com/v1alpha1
      kind: PrometheusAgent
      metadata: { name: subject }
      spec:
        serviceMonitorSelector: { matchLabels: { team: shop } }
        podMonitorSelector: { matchLabels: { team: shop } }
        probeSelector: { matchLabels: { team: shop } }
        scrapeConfigSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, labels: { team: shops } }
      - { apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: { name: main, labels: { team: shops } } }
      - { apiVersion: monitoring.coreos.com/v1, kind: Probe, metadata: { name: main, labels: { team: shops } } }
      - apiVersion: monitoring.coreos.com/v1alpha1
        kind: ScrapeConfig
        metadata: { name: main, labels: { team: shops } }
    expect:
      - { rule: selector/no-match, severity: warn, path: spec.serviceMonitorSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.podMonitorSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.probeSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.scrapeConfigSelector, contains: "team=shops" }
