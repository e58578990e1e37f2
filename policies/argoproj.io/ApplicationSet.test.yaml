cases:
  - name: it matches
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata: { name: subject }
      spec: { generators: [{ clusters: { selector: { matchLabels: { team: shop } } } }] }
    objects:
      - apiVersion: v1
        kind: Secret
        metadata: { name: main, labels: { team: shop, argocd.argoproj.io/secret-type: cluster } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata: { name: subject }
      spec: { generators: [{ clusters: { selector: { matchLabels: { team: shop } } } }] }
    objects:
      - apiVersion: v1
        kind: Secret
        metadata: { name: main, labels: { team: shops, argocd.argoproj.io/secret-type: cluster } }
    expect:
      - rule: selector/no-match
        severity: warn
        path: spec.generators[0].clusters.selector
        contains: team=shops
  - name: an empty selector has the local cluster
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata: { name: subject }
      spec: { generators: [{ clusters: { selector: {} } }, { list: {} }] }
    expect: []
  - name: an ordinary Secret is no cluster
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata: { name: subject }
      spec: { generators: [{ clusters: { selector: { matchLabels: { team: shop } } } }] }
    objects: [{ apiVersion: v1, kind: Secret, metadata: { name: main, labels: { team: shop } } }]
    expect: [{ rule: selector/no-match, severity: warn }]
