$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: opentelemetry.io
  kind: OpenTelemetryCollector
  source: open-telemetry/opentelemetry-operator@be89444 apis/v1beta1/targetallocator_types.go
  selectors:
    - path: spec.targetAllocator.prometheusCR.serviceMonitorSelector
      target: { group: monitoring.coreos.com, kind: ServiceMonitor }
      namespaceSelector: spec.targetAllocator.prometheusCR.serviceMonitorNamespaceSelector
      versions: [v1beta1]
      when: self.enabled && object.spec.targetAllocator.enabled
      allNamespaces: true
      allowNamespaces: spec.targetAllocator.prometheusCR.allowNamespaces
      denyNamespaces: spec.targetAllocator.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.targetAllocator.prometheusCR.podMonitorSelector
      target: { group: monitoring.coreos.com, kind: PodMonitor }
      namespaceSelector: spec.targetAllocator.prometheusCR.podMonitorNamespaceSelector
      versions: [v1beta1]
      when: self.enabled && object.spec.targetAllocator.enabled
      allNamespaces: true
      allowNamespaces: spec.targetAllocator.prometheusCR.allowNamespaces
      denyNamespaces: spec.targetAllocator.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.targetAllocator.prometheusCR.probeSelector
      target: { group: monitoring.coreos.com, kind: Probe }
      namespaceSelector: spec.targetAllocator.prometheusCR.probeNamespaceSelector
      versions: [v1beta1]
      when: self.enabled && object.spec.targetAllocator.enabled
      allNamespaces: true
      allowNamespaces: spec.targetAllocator.prometheusCR.allowNamespaces
      denyNamespaces: spec.targetAllocator.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.targetAllocator.prometheusCR.scrapeConfigSelector
      target: { group: monitoring.coreos.com, kind: ScrapeConfig }
      namespaceSelector: spec.targetAllocator.prometheusCR.scrapeConfigNamespaceSelector
      versions: [v1beta1]
      when: self.enabled && object.spec.targetAllocator.enabled
      allNamespaces: true
      allowNamespaces: spec.targetAllocator.prometheusCR.allowNamespaces
      denyNamespaces: spec.targetAllocator.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.targetAllocator.prometheusCR.serviceMonitorSelector
      target: { group: monitoring.coreos.com, kind: ServiceMonitor }
      versions: [v1alpha1]
      shape: map
      when: self.enabled && object.spec.targetAllocator.enabled
      absentSelectsAll: true
      allNamespaces: true
      reverse: true
    - path: spec.targetAllocator.prometheusCR.podMonitorSelector
      target: { group: monitoring.coreos.com, kind: PodMonitor }
      versions: [v1alpha1]
      shape: map
      when: self.enabled && object.spec.targetAllocator.enabled
      absentSelectsAll: true
      allNamespaces: true
      reverse: true
properties:
  spec:
    properties:
      targetAllocator:
        properties:
          prometheusCR:
            properties:
              serviceMonitorSelector: { $ref: label-selector.schema.json }
              serviceMonitorNamespaceSelector: { $ref: label-selector.schema.json }
              podMonitorSelector: { $ref: label-selector.schema.json }
              podMonitorNamespaceSelector: { $ref: label-selector.schema.json }
              probeSelector: { $ref: label-selector.schema.json }
              probeNamespaceSelector: { $ref: label-selector.schema.json }
              scrapeConfigSelector: { $ref: label-selector.schema.json }
              scrapeConfigNamespaceSelector: { $ref: label-selector.schema.json }
