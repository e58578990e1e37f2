$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: opentelemetry.io
  kind: TargetAllocator
  source: open-telemetry/opentelemetry-operator@be89444 apis/v1beta1/targetallocator_types.go
  selectors:
    - path: spec.prometheusCR.serviceMonitorSelector
      target: { group: monitoring.coreos.com, kind: ServiceMonitor }
      namespaceSelector: spec.prometheusCR.serviceMonitorNamespaceSelector
      when: self.enabled
      allNamespaces: true
      allowNamespaces: spec.prometheusCR.allowNamespaces
      denyNamespaces: spec.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.prometheusCR.podMonitorSelector
      target: { group: monitoring.coreos.com, kind: PodMonitor }
      namespaceSelector: spec.prometheusCR.podMonitorNamespaceSelector
      when: self.enabled
      allNamespaces: true
      allowNamespaces: spec.prometheusCR.allowNamespaces
      denyNamespaces: spec.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.prometheusCR.probeSelector
      target: { group: monitoring.coreos.com, kind: Probe }
      namespaceSelector: spec.prometheusCR.probeNamespaceSelector
      when: self.enabled
      allNamespaces: true
      allowNamespaces: spec.prometheusCR.allowNamespaces
      denyNamespaces: spec.prometheusCR.denyNamespaces
      reverse: true
    - path: spec.prometheusCR.scrapeConfigSelector
      target: { group: monitoring.coreos.com, kind: ScrapeConfig }
      namespaceSelector: spec.prometheusCR.scrapeConfigNamespaceSelector
      when: self.enabled
      allNamespaces: true
      allowNamespaces: spec.prometheusCR.allowNamespaces
      denyNamespaces: spec.prometheusCR.denyNamespaces
      reverse: true
properties:
  spec:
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
