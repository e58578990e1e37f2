$schema: https://json-schema.org/draft/2020-12/schema
description: The operator converts Prometheus Operator objects and keeps their labels, so those count as targets too.
x-kubevet:
  group: operator.victoriametrics.com
  kind: VMAgent
  source: VictoriaMetrics/operator@d0d258c internal/controller/operator/factory/k8stools/selectors.go
  selectors:
    - path: spec.serviceScrapeSelector
      target:
        group: operator.victoriametrics.com
        kind: VMServiceScrape
        also: [{ group: monitoring.coreos.com, kind: ServiceMonitor }]
      namespaceSelector: spec.serviceScrapeNamespaceSelector
      absentSelectsAll: has(self.serviceScrapeNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.serviceScrapeSelector)"
      reverse: true
    - path: spec.podScrapeSelector
      target:
        group: operator.victoriametrics.com
        kind: VMPodScrape
        also: [{ group: monitoring.coreos.com, kind: PodMonitor }]
      namespaceSelector: spec.podScrapeNamespaceSelector
      absentSelectsAll: has(self.podScrapeNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.podScrapeSelector)"
      reverse: true
    - path: spec.probeSelector
      target:
        group: operator.victoriametrics.com
        kind: VMProbe
        also: [{ group: monitoring.coreos.com, kind: Probe }]
      namespaceSelector: spec.probeNamespaceSelector
      absentSelectsAll: has(self.probeNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.probeSelector)"
      reverse: true
    - path: spec.nodeScrapeSelector
      target: { group: operator.victoriametrics.com, kind: VMNodeScrape }
      namespaceSelector: spec.nodeScrapeNamespaceSelector
      absentSelectsAll: has(self.nodeScrapeNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.nodeScrapeSelector)"
      reverse: true
    - path: spec.staticScrapeSelector
      target: { group: operator.victoriametrics.com, kind: VMStaticScrape }
      namespaceSelector: spec.staticScrapeNamespaceSelector
      absentSelectsAll: has(self.staticScrapeNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.staticScrapeSelector)"
      reverse: true
    - path: spec.scrapeConfigSelector
      target:
        group: operator.victoriametrics.com
        kind: VMScrapeConfig
        also: [{ group: monitoring.coreos.com, kind: ScrapeConfig }]
      namespaceSelector: spec.scrapeConfigNamespaceSelector
      absentSelectsAll: has(self.scrapeConfigNamespaceSelector) || self.?selectAllByDefault.orValue(false)
      allNamespaces: "!has(self.scrapeConfigSelector)"
      reverse: true
properties:
  spec:
    properties:
      serviceScrapeSelector: { $ref: label-selector.schema.json }
      serviceScrapeNamespaceSelector: { $ref: label-selector.schema.json }
      podScrapeSelector: { $ref: label-selector.schema.json }
      podScrapeNamespaceSelector: { $ref: label-selector.schema.json }
      probeSelector: { $ref: label-selector.schema.json }
      probeNamespaceSelector: { $ref: label-selector.schema.json }
      nodeScrapeSelector: { $ref: label-selector.schema.json }
      nodeScrapeNamespaceSelector: { $ref: label-selector.schema.json }
      staticScrapeSelector: { $ref: label-selector.schema.json }
      staticScrapeNamespaceSelector: { $ref: label-selector.schema.json }
      scrapeConfigSelector: { $ref: label-selector.schema.json }
      scrapeConfigNamespaceSelector: { $ref: label-selector.schema.json }
