$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: monitoring.coreos.com
  kind: Alertmanager
  source: prometheus-operator/prometheus-operator@6adcebc pkg/alertmanager/operator.go
  selectors:
    - path: spec.alertmanagerConfigSelector
      target: { group: monitoring.coreos.com, kind: AlertmanagerConfig }
      namespaceSelector: spec.alertmanagerConfigNamespaceSelector
      reverse: true
    - path: spec.alertmanagerConfiguration.name
      shape: name
      target: { group: monitoring.coreos.com, kind: AlertmanagerConfig }
      reverse: true
properties:
  spec:
    properties:
      alertmanagerConfigSelector: { $ref: label-selector.schema.json }
      alertmanagerConfigNamespaceSelector: { $ref: label-selector.schema.json }
