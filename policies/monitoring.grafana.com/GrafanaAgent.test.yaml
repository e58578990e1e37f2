cases:
  - name: each selector matches
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec:
        metrics: { instanceSelector: { matchLabels: { team: shop } } }
        logs: { instanceSelector: { matchLabels: { team: shop } } }
        integrations: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: MetricsInstance
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: LogsInstance
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: Integration
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: each target is a letter off
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec:
        metrics: { instanceSelector: { matchLabels: { team: shop } } }
        logs: { instanceSelector: { matchLabels: { team: shop } } }
        integrations: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: MetricsInstance
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: LogsInstance
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: Integration
        metadata: { name: main, labels: { team: shops } }
    expect:
      - { rule: selector/no-match, severity: deny, path: spec.metrics.instanceSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: deny, path: spec.logs.instanceSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: deny, path: spec.integrations.selector, contains: "team=shops" }
  - name: one match is enough, and the others warn
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec:
        metrics: { instanceSelector: { matchLabels: { team: shop } } }
        logs: { instanceSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: LogsInstance
        metadata: { name: main, labels: { team: shop } }
    expect: [{ rule: selector/no-match, severity: warn, contains: MetricsInstance }]
  - name: no instance exists
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: { matchLabels: { team: shop } } } }
    write: {}
    expect: [{ rule: selector/no-match, severity: deny, contains: "Apply the LogsInstance first" }]
  - name: Helm creates the agent before its instances
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: { matchLabels: { team: shop } } } }
    write: { fieldManager: helm }
    expect: [{ rule: selector/no-match, severity: warn }]
  - name: no selector is set
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { image: grafana/agent }
    expect: [{ rule: selector/no-match, severity: deny, contains: "None of" }]
  - name: a paused agent needs nothing
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: { matchLabels: { team: shop } } }, paused: true }
    expect: [{ rule: selector/no-match, severity: warn }]
  - name: an empty selector takes any instance
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: {} } }
    objects: [{ apiVersion: monitoring.grafana.com/v1alpha1, kind: LogsInstance, metadata: { name: main } }]
    expect: []
  - name: without a namespace selector it looks in its own namespace
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: { matchLabels: { team: shop } } } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: LogsInstance
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: [{ rule: selector/no-match, severity: deny, contains: "is in namespace other" }]
  - name: an empty namespace selector looks everywhere
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: { matchLabels: { team: shop } }, instanceNamespaceSelector: {} } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: LogsInstance
        metadata: { name: main, namespace: other, labels: { team: shop } }
    expect: []
  - name: a namespace selector reads Namespace labels
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec:
        logs:
          instanceSelector: { matchLabels: { team: shop } }
          instanceNamespaceSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: monitoring.grafana.com/v1alpha1
        kind: LogsInstance
        metadata: { name: main, namespace: other, labels: { team: shop } }
      - { apiVersion: v1, kind: Namespace, metadata: { name: other } }
    expect: [{ rule: selector/no-match, severity: deny, contains: "labelled team=shop" }]
  - name: a label value has a space
    object:
      apiVersion: monitoring.grafana.com/v1alpha1
      kind: GrafanaAgent
      metadata: { name: subject }
      spec: { logs: { instanceSelector: { matchLabels: { team: "a b" } } } }
    write: { fieldManager: helm }
    expect:
      - { rule: schema/pattern, severity: deny }
      - { rule: selector/unsatisfiable, severity: deny }
