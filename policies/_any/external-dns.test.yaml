anchors:
  - &controller { apiVersion: apps/v1, kind: Deployment, metadata: { name: external-dns, namespace: dns } }
  - &aws
    <<: *controller
    spec:
      {
        template: { spec: { containers: [{ image: "external-dns:v0.15.0", args: [--provider=aws, --interval=30s] }] } },
      }
  - &aws-0-22
    <<: *controller
    spec: { template: { spec: { containers: [{ image: "external-dns:v0.22.0", args: [--provider=aws] }] } } }
  - &aws-0-13
    <<: *controller
    spec: { template: { spec: { containers: [{ image: "external-dns:v0.13.5", args: [--provider, aws] }] } } }
  - &aws-elsewhere
    <<: *controller
    spec:
      {
        template:
          {
            spec:
              { containers: [{ image: "external-dns:v0.15.0", args: [--provider=aws, --domain-filter=example.org] }] },
          },
      }
  - &aws-services
    <<: *controller
    spec:
      {
        template:
          { spec: { containers: [{ image: "external-dns:v0.15.0", args: [--provider=aws, --source=service] }] } },
      }
  - &cloudflare
    <<: *controller
    spec: { template: { spec: { containers: [{ image: "external-dns:v0.7.5", args: [--provider=cloudflare] }] } } }
  - &cloudflare-0-7
    <<: *controller
    spec: { template: { spec: { containers: [{ image: "external-dns:v0.7.4", args: [--provider=cloudflare] }] } } }
  - &rfc2136
    <<: *controller
    spec:
      {
        template:
          {
            spec: { containers: [{ image: "external-dns:v0.15.0", args: [--provider=rfc2136, --rfc2136-min-ttl=5m] }] },
          },
      }
  - &shop { apiVersion: networking.k8s.io/v1, kind: Ingress, spec: { rules: [{ host: shop.example.com }] } }
  - &identified { external-dns.alpha.kubernetes.io/set-identifier: blue }
  - &multi { external-dns.alpha.kubernetes.io/aws-multi-value-answer: "true" }
  - &multi-value { <<: *shop, metadata: { name: shop, annotations: { <<: [*identified, *multi] } } }
  - &weighted {
      <<: *shop,
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/aws-weight: "10" } },
    }
  - &minute { external-dns.alpha.kubernetes.io/ttl: "60" }
  - &short-lived { <<: *shop, metadata: { name: shop, annotations: *minute } }
  - &balanced { loadBalancer: { ingress: [{ hostname: a1.eu-west-1.elb.amazonaws.com }] } }
  - &proxied
    <<: *shop
    metadata: { name: shop, annotations: { <<: *minute, external-dns.alpha.kubernetes.io/cloudflare-proxied: "true" } }
cases:
  - name: "dns-aws-multivalue: true"
    object: *multi-value
    objects: [*aws]
    expect: [{ rule: churn/dns-aws-multivalue, contains: 120 times an hour }]
  - name: "dns-aws-multivalue: no controller in sight"
    object: *multi-value
    expect: [{ rule: churn/dns-aws-multivalue, contains: 60 times an hour }]
  - name: "dns-aws-multivalue: empty, with an identifier"
    object:
      <<: *shop
      metadata:
        { name: shop, annotations: { <<: *identified, external-dns.alpha.kubernetes.io/aws-multi-value-answer: "" } }
    objects: [*aws]
    expect: []
  - name: "dns-aws-multivalue: another provider"
    object: *multi-value
    objects: [*cloudflare]
    expect: []
  - name: "dns-aws-multivalue: another domain"
    object: *multi-value
    objects: [*aws-elsewhere]
    expect: []
  - name: "dns-aws-multivalue: a controller that reads no Ingresses"
    object: *multi-value
    objects: [*aws-services]
    expect: []
  - name: "dns-aws-multivalue: 0.22 does not read the alpha prefix"
    object: *multi-value
    objects: [*aws-0-22]
    expect: []
  - name: "dns-aws-multivalue: 0.22 reads the new prefix"
    object:
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: { name: shop, annotations: { external-dns.kubernetes.io/aws-multi-value-answer: "true" } }
    objects: [*aws-0-22]
    expect: [{ rule: churn/dns-aws-multivalue }]
  - name: "dns-aws-multivalue: a Service without a hostname"
    object: { apiVersion: v1, kind: Service, metadata: { name: shop, annotations: *multi } }
    objects: [*aws]
    expect: []
  - name: "dns-aws-multivalue: a Service with a hostname"
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: shop, annotations: { <<: *multi, external-dns.alpha.kubernetes.io/hostname: shop.example.com } }
    objects: [*aws]
    expect: [{ rule: churn/dns-aws-multivalue }]
  - name: "dns-aws-unechoed: a weight without an identifier"
    object: *weighted
    objects: [*aws]
    expect: [{ rule: churn/dns-aws-unechoed, contains: external-dns.alpha.kubernetes.io/set-identifier }]
  - name: "dns-aws-unechoed: a weight that is no plain integer"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { <<: *identified, external-dns.alpha.kubernetes.io/aws-weight: "010" } }
    objects: [*aws]
    expect: [{ rule: churn/dns-aws-unechoed, contains: '"010"' }]
  - name: "dns-aws-unechoed: a misspelt key"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { <<: *identified, external-dns.alpha.kubernetes.io/aws-wieght: "10" } }
    objects: [*aws]
    expect: [{ rule: churn/dns-aws-unechoed, contains: aws-wieght is no }]
  - name: "dns-aws-unechoed: weight 0 with an identifier"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { <<: *identified, external-dns.alpha.kubernetes.io/aws-weight: "0" } }
    objects: [*aws]
    expect: []
  - name: "dns-aws-unechoed: a health check needs no identifier"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/aws-health-check-id: abc } }
    objects: [*aws]
    expect: []
  - name: "dns-aws-unechoed: before 0.13.6 it was not compared"
    object: *weighted
    objects: [*aws-0-13]
    expect: []
  - name: "dns-alias-ttl: a load balancer target"
    object: { <<: *short-lived, status: *balanced }
    objects: [*aws-0-13]
    expect: [{ rule: churn/dns-alias-ttl, contains: [0.13.5, ttl 60] }]
  - name: "dns-alias-ttl: a newer version"
    object: { <<: *short-lived, status: *balanced }
    objects: [*aws]
    expect: []
  - name: "dns-alias-ttl: no controller in sight"
    object: { <<: *short-lived, status: *balanced }
    expect: []
  - name: "dns-alias-ttl: no alias"
    object: *short-lived
    objects: [*aws-0-13]
    expect: []
  - name: "dns-alias-ttl: 5m is 300"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/ttl: 5m } }
      status: *balanced
    objects: [*aws-0-13]
    expect: []
  - name: "dns-cloudflare-ttl: proxied"
    object: *proxied
    objects: [*cloudflare-0-7]
    expect: [{ rule: churn/dns-cloudflare-ttl, contains: 0.7.4 }]
  - name: "dns-cloudflare-ttl: a newer version"
    object: *proxied
    objects: [*cloudflare]
    expect: []
  - name: "dns-cloudflare-ttl: not proxied"
    object: *short-lived
    objects: [*cloudflare-0-7]
    expect: []
  - name: "dns-rfc2136-ttl: below the minimum"
    object: *short-lived
    objects: [*rfc2136]
    expect: [{ rule: churn/dns-rfc2136-ttl, contains: [reads back as 300, 5 min] }]
  - name: "dns-rfc2136-ttl: at the minimum"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/ttl: "300" } }
    objects: [*rfc2136]
    expect: []
  - name: "dns-rfc2136-ttl: no ttl"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/aws-health-check-id: abc } }
    objects: [*rfc2136]
    expect: []
  - name: "no rule: two objects claim a hostname"
    object: *short-lived
    objects: [*aws, { <<: *shop, metadata: { name: twin } }]
    expect: []
  - name: "no rule: an upper-case name"
    object:
      <<: *shop
      metadata:
        { name: shop, annotations: { <<: *minute, external-dns.alpha.kubernetes.io/hostname: Shop.Example.COM } }
    objects: [*aws]
    expect: []
  - name: "no rule: a low TTL"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/ttl: "1" } }
    objects: [*aws]
    expect: []
  - name: "no rule: an invalid TTL"
    object:
      <<: *shop
      metadata: { name: shop, annotations: { external-dns.alpha.kubernetes.io/ttl: soon } }
    objects: [*rfc2136]
    expect: []
