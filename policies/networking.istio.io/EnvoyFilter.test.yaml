cases:
  - name: it matches
    object:
      apiVersion: networking.istio.io/v1alpha3
      kind: EnvoyFilter
      metadata: { name: subject }
      spec: { workloadSelector: { labels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: networking.istio.io/v1alpha3
      kind: EnvoyFilter
      metadata: { name: subject }
      spec: { workloadSelector: { labels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.workloadSelector.labels, contains: "team=shops" }]
  - name: from the root namespace it reaches all
    object:
      apiVersion: networking.istio.io/v1alpha3
      kind: EnvoyFilter
      metadata: { name: subject, namespace: istio-system }
      spec: { workloadSelector: { labels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
  - name: from any other it does not
    object:
      apiVersion: networking.istio.io/v1alpha3
      kind: EnvoyFilter
      metadata: { name: subject }
      spec: { workloadSelector: { labels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: other }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "is in namespace other" }]
