anchors:
  - &apps { apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: { name: apps } }
cases:
  - name: "flux-fast-interval: 10 seconds"
    object: { <<: *apps, spec: { interval: 10s } }
    expect: [{ rule: churn/flux-fast-interval, severity: warn, path: spec.interval, contains: 360 times an hour }]
  - name: "flux-fast-interval: it counts the objects"
    object: { <<: *apps, spec: { interval: 500ms }, status: { inventory: { entries: [{ id: a }, { id: b }] } } }
    expect: [{ rule: churn/flux-fast-interval, contains: [500 ms, "14,400 dry-run applies for its 2 objects"] }]
  - name: "flux-fast-interval: the documented minimum"
    object: { <<: *apps, spec: { interval: 1m0s } }
    expect: []
  - name: "flux-fast-interval: suspended"
    object: { <<: *apps, spec: { interval: 10s, suspend: true } }
    expect: []
  - name: "no rule: requestedAt fires once for each value"
    oldObject: { <<: *apps, spec: { interval: 10m } }
    object:
      <<: *apps
      metadata: { name: apps, annotations: { reconcile.fluxcd.io/requestedAt: "2026-01-01T00:00:00Z" } }
      spec: { interval: 10m }
    expect: []
