cases:
  - name: an Alertmanager names it as its global configuration
    object: { apiVersion: monitoring.coreos.com/v1alpha1, kind: AlertmanagerConfig, metadata: { name: global } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: Alertmanager
        metadata: { name: main }
        spec: { alertmanagerConfiguration: { name: global } }
    expect: []
  - name: the Alertmanager looks only in its own namespace
    object:
      apiVersion: monitoring.coreos.com/v1alpha1
      kind: AlertmanagerConfig
      metadata: { name: shop, labels: { team: shop } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: Alertmanager
        metadata: { name: main, namespace: monitoring }
        spec: { alertmanagerConfigSelector: { matchLabels: { team: shop } } }
    expect: [{ rule: selector/unselected, severity: warn, contains: "looks only in namespace monitoring" }]
