cases:
  - name: it matches
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMServiceScrape
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Service, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMServiceScrape
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Service, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: "team=shops" }]
  - name: an agent selects everything by default
    object: { apiVersion: operator.victoriametrics.com/v1beta1, kind: VMServiceScrape, metadata: { name: subject } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAgent
        metadata: { name: vm, namespace: monitoring }
        spec: { selectAllByDefault: true }
    expect: []
  - name: a namespace selector alone selects everything there
    object: { apiVersion: operator.victoriametrics.com/v1beta1, kind: VMServiceScrape, metadata: { name: subject } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAgent
        metadata: { name: vm, namespace: monitoring }
        spec: { serviceScrapeNamespaceSelector: {} }
    expect: []
  - name: an agent with neither selects nothing
    object: { apiVersion: operator.victoriametrics.com/v1beta1, kind: VMServiceScrape, metadata: { name: subject } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAgent
        metadata: { name: vm, namespace: monitoring }
        spec: { replicaCount: 1 }
    expect: [{ rule: selector/unselected, severity: warn }]
  - name: an empty selector stays in its own namespace
    object: { apiVersion: operator.victoriametrics.com/v1beta1, kind: VMServiceScrape, metadata: { name: subject } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMAgent
        metadata: { name: vm, namespace: monitoring }
        spec: { selectAllByDefault: true, serviceScrapeSelector: {} }
    expect: [{ rule: selector/unselected, severity: warn, contains: "looks only in namespace monitoring" }]
