cases:
  - name: it matches
    object:
      apiVersion: networking.istio.io/v1
      kind: Gateway
      metadata: { name: subject }
      spec: { selector: { team: shop } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: networking.istio.io/v1
      kind: Gateway
      metadata: { name: subject }
      spec: { selector: { team: shop } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: deny, path: spec.selector, contains: "team=shops" }]
  - name: the gateway runs in another namespace
    object:
      apiVersion: networking.istio.io/v1
      kind: Gateway
      metadata: { name: subject }
      spec: { selector: { team: shop } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: istio-system }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
  - name: no selector means every workload
    object: { apiVersion: networking.istio.io/v1, kind: Gateway, metadata: { name: subject }, spec: { servers: [] } }
    expect: []
  - name: a virtual machine counts
    object:
      apiVersion: networking.istio.io/v1
      kind: Gateway
      metadata: { name: subject }
      spec: { selector: { team: shop } }
    objects:
      - apiVersion: networking.istio.io/v1
        kind: WorkloadEntry
        metadata: { name: vm }
        spec: { labels: { team: shop } }
    expect: []
  - name: injected labels are not judged
    object:
      apiVersion: networking.istio.io/v1
      kind: Gateway
      metadata: { name: subject }
      spec: { selector: { team: shop, service.istio.io/canonical-name: web } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
