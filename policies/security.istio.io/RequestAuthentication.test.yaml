cases:
  - name: it matches
    object:
      apiVersion: security.istio.io/v1
      kind: RequestAuthentication
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: security.istio.io/v1
      kind: RequestAuthentication
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector.matchLabels, contains: "team=shops" }]
  - name: from the root namespace it reaches all
    object:
      apiVersion: security.istio.io/v1
      kind: RequestAuthentication
      metadata: { name: subject, namespace: istio-system }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
  - name: from any other it does not
    object:
      apiVersion: security.istio.io/v1
      kind: RequestAuthentication
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: other }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "is in namespace other" }]
  - name: targetRefs replaces the selector
    object:
      apiVersion: security.istio.io/v1
      kind: RequestAuthentication
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } }, targetRefs: [{ kind: Service, name: web }] }
    expect: []
