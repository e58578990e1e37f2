anchors:
  - &shop
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: { name: shop }
    spec: { secretName: tls, dnsNames: [shop.example.com] }
  - &blog { <<: *shop, metadata: { name: blog }, spec: { secretName: tls, dnsNames: [blog.example.com] } }
  - &old
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: cert-manager, namespace: cert-manager }
    spec: { template: { spec: { containers: [{ image: "jetstack/cert-manager-controller:v1.13.1" }] } } }
cases:
  - name: "cert-shared-secret: before 1.13.2"
    object: *shop
    objects: [*old, *blog]
    expect: [{ rule: churn/cert-shared-secret, severity: warn, path: spec.secretName, contains: [blog, 1.13.1] }]
  - name: "cert-shared-secret: 1.13.2"
    object: *shop
    objects:
      - *blog
      - {
          <<: *old,
          spec: { template: { spec: { containers: [{ image: "jetstack/cert-manager-controller:v1.13.2" }] } } },
        }
    expect: []
  - name: "cert-shared-secret: no controller in sight"
    object: *shop
    objects: [*blog]
    expect: []
  - name: "cert-shared-secret: two that want the same"
    object: *shop
    objects: [*old, { <<: *shop, metadata: { name: twin } }]
    expect: []
