cases:
  - name: it matches
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMPodScrape
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMPodScrape
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: "team=shops" }]
