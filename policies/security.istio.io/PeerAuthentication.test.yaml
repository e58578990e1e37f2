cases:
  - name: it matches
    object:
      apiVersion: security.istio.io/v1
      kind: PeerAuthentication
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: security.istio.io/v1
      kind: PeerAuthentication
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector.matchLabels, contains: "team=shops" }]
  - name: a selector in the root namespace is ignored
    object:
      apiVersion: security.istio.io/v1
      kind: PeerAuthentication
      metadata: { name: subject, namespace: istio-system }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: istio-system }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "is ignored" }]
  - name: the mesh-wide policy has none
    object:
      apiVersion: security.istio.io/v1
      kind: PeerAuthentication
      metadata: { name: subject, namespace: istio-system }
      spec: { mtls: { mode: STRICT } }
    expect: []
