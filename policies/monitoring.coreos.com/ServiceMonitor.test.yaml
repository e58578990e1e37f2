cases:
  - name: it matches
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Service, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Service, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: deny, path: spec.selector, contains: "team=shops" }]
  - name: an empty namespace selector means its own namespace
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } }, namespaceSelector: {} }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, namespace: other, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: [{ rule: selector/no-match, severity: deny, contains: "add other to spec.namespaceSelector.matchNames" }]
  - name: named namespaces only warn
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } }, namespaceSelector: { matchNames: [default] } }
    expect: [{ rule: selector/no-match, severity: warn }]
  - name: any beats matchNames
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } }, namespaceSelector: { any: true, matchNames: [default] } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, namespace: other, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: []
  - name: the Service's pod selector is taken for its labels
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web }
        spec: { ports: [{ name: metrics, port: 9090 }], selector: { team: shop } }
    expect: [{ rule: selector/no-match, severity: deny, contains: "in spec.selector, not in metadata.labels" }]
  - name: the Service's name is taken for a label
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { app: web } } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: [{ rule: selector/no-match, severity: deny, contains: "labels, not names" }]
  - name: a value is a regular expression
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: "shop|bank" } } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: []
  - name: punctuation in a key does not count
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { cost_centre: a } } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { cost-centre: a } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: []
  - name: no label could hold the value
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: "the shop" } } }
    expect: [{ rule: selector/unsatisfiable, severity: deny }]
  - name: In has no values
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchExpressions: [{ key: team, operator: In, values: [] }] } }
    expect:
      - { rule: schema/minItems, severity: deny }
      - { rule: selector/unsatisfiable, severity: deny }
  - name: the port has that name
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec:
        selector: { matchLabels: { team: shop } }
        endpoints: [{ port: metrics }, { port: "met.*" }, { targetPort: 8080 }]
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: []
  - name: the port is given by number
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } }, endpoints: [{ port: "9090" }] }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
    expect: [{ rule: selector/port, severity: warn, contains: ['has "metrics"', "not its number"] }]
  - name: the release label is missing
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
      - apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: { name: stack, namespace: monitoring }
        spec: { serviceMonitorSelector: { matchLabels: { release: stack } }, serviceMonitorNamespaceSelector: {} }
    expect: [{ rule: selector/unselected, severity: warn, contains: "Add the label release=stack" }]
  - name: the VictoriaMetrics converter takes it
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: v1
        kind: Service
        metadata: { name: web, labels: { team: shop } }
        spec: { ports: [{ name: metrics, port: 9090 }] }
      - apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: { name: stack, namespace: monitoring }
        spec: { serviceMonitorSelector: { matchLabels: { release: stack } }, serviceMonitorNamespaceSelector: {} }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAgent
        metadata: { name: vm, namespace: monitoring }
        spec: { selectAllByDefault: true }
    expect: []
