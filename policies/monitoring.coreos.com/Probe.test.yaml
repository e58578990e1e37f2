cases:
  - name: it matches
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Probe
      metadata: { name: subject }
      spec: { targets: { ingress: { selector: { matchLabels: { team: shop } } } } }
    objects: [{ apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Probe
      metadata: { name: subject }
      spec: { targets: { ingress: { selector: { matchLabels: { team: shop } } } } }
    objects: [{ apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.targets.ingress.selector, contains: "team=shops" }]
  - name: static targets replace the selector
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Probe
      metadata: { name: subject }
      spec:
        targets: { ingress: { selector: { matchLabels: { team: shop } } }, staticConfig: { static: [example.com] } }
    expect: []
