anchors:
  - &certificate { apiVersion: cert-manager.io/v1, kind: Certificate, metadata: { name: shop } }
  - &ingress { apiVersion: networking.k8s.io/v1, kind: Ingress, spec: { tls: [{ secretName: shop }] } }
  - &public { cert-manager.io/cluster-issuer: public }
  - &lets-encrypt
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata: { name: public }
    spec: { acme: { server: "https://acme-v02.api.letsencrypt.org/directory" } }
  - &daily { <<: *ingress, metadata: { name: shop, annotations: { <<: *public, cert-manager.io/renew-before: 2135h } } }
  - &one-day { notBefore: "2026-01-01T00:00:00Z", notAfter: "2026-01-02T00:00:00Z" }
cases:
  - name: "cert-renew-tight: a day after issue, at Let's Encrypt"
    object: *daily
    objects: [*lets-encrypt]
    expect:
      - rule: churn/cert-renew-tight
        severity: warn
        path: metadata.annotations["cert-manager.io/renew-before"]
        contains: [every 24 h, 7 certificates a week]
  - name: "cert-renew-tight: Let's Encrypt's backdating leaves nothing"
    object:
      { <<: *ingress, metadata: { name: shop, annotations: { <<: *public, cert-manager.io/renew-before: 2159h } } }
    objects: [*lets-encrypt]
    expect: [{ rule: churn/cert-renew-tight, contains: nonstop }]
  - name: "cert-renew-tight: Vault's backdating leaves nothing"
    object: { <<: *certificate, spec: { duration: 1h, renewBefore: 59m30s, issuerRef: { name: vault } } }
    objects: [{ apiVersion: cert-manager.io/v1, kind: Issuer, metadata: { name: vault }, spec: { vault: {} } }]
    expect: [{ rule: churn/cert-renew-tight, path: spec.renewBefore, contains: nonstop }]
  - name: "cert-renew-tight: a percentage on a Gateway"
    object:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: { name: shop, annotations: { <<: *public, cert-manager.io/renew-before-percentage: "99" } }
      spec: { listeners: [{ name: https, tls: {} }] }
    expect: [{ rule: churn/cert-renew-tight, contains: [renewBeforePercentage 99, every 21.6 h] }]
  - name: "cert-renew-tight: the issuer has shortened the lifetime"
    object: { <<: *certificate, spec: { renewBefore: 23h }, status: *one-day }
    expect: [{ rule: churn/cert-renew-tight, contains: 24 certificates a day }]
  - name: "cert-renew-tight: above the issued lifetime, a third is used"
    object: { <<: *certificate, spec: { renewBefore: 2159h }, status: *one-day }
    expect: []
  - name: "cert-renew-tight: the status is of a duration that has just changed"
    oldObject: { <<: *certificate, spec: { duration: 24h, renewBefore: 23h }, status: *one-day }
    object: { <<: *certificate, spec: { duration: 240h, renewBefore: 23h }, status: *one-day }
    expect: []
  - name: "cert-renew-tight: 720h of 2160h"
    object: { <<: *ingress, metadata: { name: shop, annotations: { <<: *public, cert-manager.io/renew-before: 720h } } }
    objects: [*lets-encrypt]
    expect: []
  - name: "cert-renew-tight: half of a short life"
    object: { <<: *certificate, spec: { duration: 1h, renewBefore: 30m } }
    expect: []
  - name: "cert-renew-tight: the whole duration is refused"
    object: { <<: *certificate, spec: { duration: 2160h, renewBefore: 2160h } }
    expect: []
  - name: "cert-renew-tight: an Ingress that asks for no certificate"
    object: { <<: *daily, spec: {} }
    objects: [*lets-encrypt]
    expect: []
  - name: "cert-renew-tight: ARI decides"
    object: *daily
    objects:
      - *lets-encrypt
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: cert-manager }
        spec:
          template:
            { spec: { containers: [{ image: cert-manager-controller, args: [--feature-gates=ACMEUseARI=true] }] } }
    expect: []
