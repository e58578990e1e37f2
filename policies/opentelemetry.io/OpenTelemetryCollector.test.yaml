cases:
  - name: each selector matches
    object:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator:
          enabled: true
          prometheusCR:
            enabled: true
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
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator:
          enabled: true
          prometheusCR:
            enabled: true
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
      - rule: selector/no-match
        severity: warn
        path: spec.targetAllocator.prometheusCR.serviceMonitorSelector
        contains: team=shops
      - rule: selector/no-match
        severity: warn
        path: spec.targetAllocator.prometheusCR.podMonitorSelector
        contains: team=shops
      - rule: selector/no-match
        severity: warn
        path: spec.targetAllocator.prometheusCR.probeSelector
        contains: team=shops
      - rule: selector/no-match
        severity: warn
        path: spec.targetAllocator.prometheusCR.scrapeConfigSelector
        contains: team=shops
  - name: it looks in every namespace
    object:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator:
          enabled: true
          prometheusCR: { enabled: true, serviceMonitorSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: []
  - name: allowNamespaces narrows that
    object:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator:
          enabled: true
          prometheusCR:
            enabled: true
            serviceMonitorSelector: { matchLabels: { team: shop } }
            allowNamespaces: [default]
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: [{ rule: selector/no-match, severity: warn }]
  - name: denyNamespaces narrows that
    object:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator:
          enabled: true
          prometheusCR:
            enabled: true
            serviceMonitorSelector: { matchLabels: { team: shop } }
            denyNamespaces: [other]
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "but other" }]
  - name: the selectors are unused while prometheusCR is off
    object:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator:
          enabled: true
          prometheusCR: { enabled: false, serviceMonitorSelector: { matchLabels: { team: shop } } }
    expect: []
  - name: v1alpha1 has plain maps
    object:
      apiVersion: opentelemetry.io/v1alpha1
      kind: OpenTelemetryCollector
      metadata: { name: subject }
      spec:
        targetAllocator: { enabled: true, prometheusCR: { enabled: true, serviceMonitorSelector: { team: bank } } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "team=bank" }]
