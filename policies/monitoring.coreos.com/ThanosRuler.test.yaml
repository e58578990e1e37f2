cases:
  - name: it matches
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ThanosRuler
      metadata: { name: subject }
      spec: { ruleSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: PrometheusRule
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: ThanosRuler
      metadata: { name: subject }
      spec: { ruleSelector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: monitoring.coreos.com/v1
        kind: PrometheusRule
        metadata: { name: main, labels: { team: shops } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.ruleSelector, contains: "team=shops" }]
