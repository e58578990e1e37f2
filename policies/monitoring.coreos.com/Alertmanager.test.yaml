cases:
  - name: it matches
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Alertmanager
      metadata: { name: subject }
      spec: { alertmanagerConfigSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.coreos.com/v1alpha1
        kind: AlertmanagerConfig
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Alertmanager
      metadata: { name: subject }
      spec: { alertmanagerConfigSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.coreos.com/v1alpha1
        kind: AlertmanagerConfig
        metadata: { name: main, labels: { team: shops } }
    expect:
      - { rule: selector/no-match, severity: warn, path: spec.alertmanagerConfigSelector, contains: "team=shops" }
  - name: the global configuration is missing
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Alertmanager
      metadata: { name: subject }
      spec: { alertmanagerConfiguration: { name: global } }
    expect: [{ rule: selector/no-match, severity: warn, contains: '"global"' }]
