anchors:
  - &container { name: sync-catalog, image: "hashicorp/consul-k8s-control-plane:1.6.2" }
  - &current
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: consul, namespace: consul }
    spec:
      template:
        spec:
          containers:
            - name: sync-catalog
              image: "hashicorp/consul-k8s-control-plane:1.6.2"
              command:
                - "/bin/sh"
                - "-ec"
                - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=\"*\" -deny-k8s-namespace=\"kube-system\""
  - &old
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: consul, namespace: consul }
    spec:
      template:
        spec:
          containers:
            - name: consul-sync-catalog
              image: "hashicorp/consul-k8s:0.4.0"
              command: ["/bin/sh", "-ec", "consul-k8s sync-catalog -k8s-default-sync=true"]
  - &node-port
    apiVersion: v1
    kind: Service
    metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
    spec: { type: NodePort }
  - &cluster-ip
    apiVersion: v1
    kind: Service
    metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
    spec: {}
  - &balancer
    apiVersion: v1
    kind: Service
    metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
    spec: { type: LoadBalancer }
  - &pod { addresses: ["10.0.0.1"] }
  - &ten [*pod, *pod, *pod, *pod, *pod, *pod, *pod, *pod, *pod, *pod]
  - &ten-pods
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: { name: web-a, labels: { kubernetes.io/service-name: web } }
    addressType: IPv4
    endpoints: *ten
  - &ten-more-pods
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: { name: web-b, labels: { kubernetes.io/service-name: web } }
    addressType: IPv4
    endpoints: *ten
  - &every-5s
    <<: *current
    spec: { template: { spec: { containers: [{ <<: *container, args: [-consul-write-interval=5s] }] } } }
  - &web-pod { apiVersion: v1, kind: Pod, metadata: { name: web, labels: { app: web, tier: front } } }
  - &team-a
    <<: *current
    metadata: { name: a, namespace: consul }
    spec: { template: { spec: { containers: [{ <<: *container, args: [-allow-k8s-namespace=default] }] } } }
cases:
  - name: "consul-nodeport-gets: a synced NodePort Service warns with no syncer in sight"
    object: *node-port
    expect:
      - rule: churn/consul-nodeport-gets
        severity: warn
        path: 'metadata.annotations["consul.hashicorp.com/service-sync"]'
        contains: "120 Consul writes an hour per pod"
  - name: "consul-nodeport-gets: it warns on a write beside a current syncer"
    object: *node-port
    objects: [*current]
    write: { user: alice }
    expect: [{ rule: churn/consul-nodeport-gets, severity: warn, contains: per pod }]
  - name: "consul-nodeport-gets: it counts the pods"
    object: *node-port
    objects: [*current, *ten-pods]
    expect:
      - { rule: churn/consul-nodeport-gets, severity: warn, contains: ["(10 now)", "1,200 Consul writes an hour"] }
  - name: "consul-nodeport-gets: externalIPs replace the pods"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
      spec: { type: NodePort, externalIPs: ["192.0.2.1"] }
    objects: [*current]
    expect: []
  - name: "consul-nodeport-gets: null fields count as absent"
    object:
      <<: *cluster-ip
      metadata:
        name: web
        annotations: { consul.hashicorp.com/service-sync: "true", consul.hashicorp.com/service-tags: null }
      spec: { type: NodePort, externalIPs: null, ports: null }
    expect: [{ rule: churn/consul-nodeport-gets, severity: warn }]
  - name: "consul-nodeport-gets: an annotation named constructor changes nothing"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { constructor: x, consul.hashicorp.com/service-sync: "true" } }
      spec: { type: NodePort }
    expect: [{ rule: churn/consul-nodeport-gets, severity: warn }]
  - name: "consul-nodeport-gets: a syncer that does not write to Consul"
    object: *node-port
    objects:
      - <<: *current
        spec: { template: { spec: { containers: [{ <<: *container, args: [-to-consul=false] }] } } }
    expect: []
  - name: "consul-nodeport-gets: a syncer that denies the namespace"
    object: *node-port
    objects:
      - <<: *current
        spec:
          {
            template:
              {
                spec:
                  { containers: [{ <<: *container, args: ["-allow-k8s-namespace=*", -deny-k8s-namespace=default] }] },
              },
          }
    expect: []
  - name: "consul-nodeport-gets: a syncer that allows other namespaces"
    object: *node-port
    objects:
      - <<: *current
        spec:
          {
            template:
              { spec: { containers: [{ <<: *container, args: [-allow-k8s-namespace=a, -allow-k8s-namespace=b] }] } },
          }
    expect: []
  - name: "consul-nodeport-gets: an empty service-name makes the syncer skip the Service"
    object:
      <<: *cluster-ip
      metadata:
        name: web
        annotations: { consul.hashicorp.com/service-sync: "true", consul.hashicorp.com/service-name: " " }
      spec: { type: NodePort }
    expect: []
  - name: "consul-nodeport-gets: a small NodePort Service that is synced by default"
    object: { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { type: NodePort } }
    objects: [*current, *ten-pods]
    expect: []
  - name: "consul-spin: an old syncer spins, and its instances are deleted"
    object: *node-port
    objects: [*old]
    expect:
      - { rule: churn/consul-spin, severity: warn, contains: ["0.4.0", hot loop] }
      - { rule: churn/consul-antientropy, severity: warn }
      - { rule: churn/consul-nodeport-gets, severity: warn }
  - name: "consul-antientropy: an old syncer spins on a LoadBalancer too, which agents leave alone"
    object: *balancer
    objects: [*old]
    expect: [{ rule: churn/consul-spin, severity: warn }]
  - name: "consul-spin: an old syncer spins on a Service with no annotation"
    object: { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { type: LoadBalancer } }
    objects: [*old]
    expect: [{ rule: churn/consul-spin, severity: warn }]
  - name: "consul-spin: an ExternalName Service has no instances"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
      spec: { type: ExternalName }
    objects: [*old]
    expect: []
  - name: "consul-antientropy: 0.5.0 has neither fault"
    object: *cluster-ip
    objects:
      - <<: *current
        spec: { template: { spec: { containers: [{ <<: *container, image: "hashicorp/consul-k8s:0.5.0" }] } } }
    expect: []
  - name: "consul-spin: a tag that names no version"
    object: *cluster-ip
    objects:
      - <<: *current
        spec: { template: { spec: { containers: [{ <<: *container, image: "hashicorp/consul-k8s:latest" }] } } }
    expect: []
  - name: "consul-spin: another image's version says nothing about the syncer"
    object: *cluster-ip
    objects:
      - <<: *current
        spec: { template: { spec: { containers: [{ <<: *container, image: "example.com/tools:0.1.0" }] } } }
    expect: []
  - name: "consul-volume: many writes"
    object: *cluster-ip
    objects: [*every-5s, *ten-pods, *ten-more-pods]
    expect:
      - rule: churn/consul-volume
        severity: warn
        contains: "20 pods, each rewritten every 5 s: about 14,400 Consul writes an hour"
  - name: "consul-volume: a dual-stack pod is two instances"
    object: *cluster-ip
    objects:
      - *every-5s
      - *ten-pods
      - apiVersion: discovery.k8s.io/v1
        kind: EndpointSlice
        metadata: { name: web-v6, labels: { kubernetes.io/service-name: web } }
        addressType: IPv6
        endpoints: *ten
    expect: [{ rule: churn/consul-volume, severity: warn, contains: "20 addresses" }]
  - name: "consul-volume: fewer than 10,000 writes an hour"
    object: *cluster-ip
    objects: [*every-5s, *ten-pods]
    expect: []
  - name: "consul-volume: a LoadBalancer is one instance, whatever is behind it"
    object: *balancer
    objects: [*every-5s, *ten-pods, *ten-more-pods]
    expect: []
  - name: "consul-volume: unless the syncer registers its pods"
    object: *balancer
    objects:
      - <<: *current
        spec:
          {
            template:
              {
                spec:
                  { containers: [{ <<: *container, args: [-consul-write-interval, 5s, -sync-lb-services-endpoints] }] },
              },
          }
      - *ten-pods
      - *ten-more-pods
    expect: [{ rule: churn/consul-volume, severity: warn }]
  - name: "consul-volume: ClusterIP Services left out"
    object: *cluster-ip
    objects:
      - <<: *current
        spec:
          {
            template:
              {
                spec:
                  {
                    containers: [{ <<: *container, args: [-consul-write-interval=5s, -sync-clusterip-services=false] }],
                  },
              },
          }
      - *ten-pods
      - *ten-more-pods
    expect: []
  - name: "consul-bad-meta: a dot in a meta key"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-meta-app.version: "1" } }
    expect:
      - rule: churn/consul-bad-meta
        severity: warn
        path: 'metadata.annotations["consul.hashicorp.com/service-meta-app.version"]'
        contains: ['"app.version"', "120 failed writes"]
  - name: "consul-bad-meta: a reserved meta key"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-meta-consul-x: "1" } }
    expect: [{ rule: churn/consul-bad-meta, severity: warn, contains: '"consul-x"' }]
  - name: "consul-bad-meta: a meta value over 512 bytes"
    object:
      <<: *cluster-ip
      metadata:
        name: web
        annotations:
          consul.hashicorp.com/service-meta-note: "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€"
    expect: [{ rule: churn/consul-bad-meta, severity: warn, contains: over 512 bytes }]
  - name: "consul-bad-meta: too many meta pairs"
    object:
      <<: *cluster-ip
      metadata:
        name: web
        annotations:
          consul.hashicorp.com/service-meta-a: v
          consul.hashicorp.com/service-meta-b: v
          consul.hashicorp.com/service-meta-c: v
      spec:
        ports:
          [
            { port: 1 },
            { port: 2 },
            { port: 3 },
            { port: 4 },
            { port: 5 },
            { port: 6 },
            { port: 7 },
            { port: 8 },
            { port: 9 },
            { port: 10 },
            { port: 11 },
            { port: 12 },
            { port: 13 },
            { port: 14 },
            { port: 15 },
            { port: 16 },
            { port: 17 },
            { port: 18 },
            { port: 19 },
            { port: 20 },
            { port: 21 },
            { port: 22 },
            { port: 23 },
            { port: 24 },
            { port: 25 },
            { port: 26 },
            { port: 27 },
            { port: 28 },
            { port: 29 },
            { port: 30 },
            { port: 31 },
            { port: 32 },
            { port: 33 },
            { port: 34 },
            { port: 35 },
            { port: 36 },
            { port: 37 },
            { port: 38 },
            { port: 39 },
            { port: 40 },
            { port: 41 },
            { port: 42 },
            { port: 43 },
            { port: 44 },
            { port: 45 },
            { port: 46 },
            { port: 47 },
            { port: 48 },
            { port: 49 },
            { port: 50 },
            { port: 51 },
            { port: 52 },
            { port: 53 },
            { port: 54 },
            { port: 55 },
            { port: 56 },
            { port: 57 },
            { port: 58 },
            { port: 59 },
            { port: 60 },
          ]
    expect: [{ rule: churn/consul-bad-meta, severity: warn, contains: ["65 service-meta pairs", Remove 1 of] }]
  - name: "consul-bad-meta: an underscore in a meta key"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-meta-app_version: "1" } }
    expect: []
  - name: "consul-bad-meta: a bad meta key on a Service that is not synced"
    object:
      <<: *cluster-ip
      metadata:
        name: web
        annotations: { consul.hashicorp.com/service-sync: "false", consul.hashicorp.com/service-meta-app.version: "1" }
    expect: []
  - name: "consul-id-collision: one name over the same pods with different ports"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: { selector: { app: web }, ports: [{ port: 80 }] }
    objects:
      - *web-pod
      - <<: *cluster-ip
        metadata: { name: metrics, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: { selector: { app: web, tier: front }, ports: [{ port: 9090 }] }
    expect: [{ rule: churn/consul-id-collision, severity: warn, contains: [metrics, '"shop"'] }]
  - name: "consul-id-collision: one name over different pods merges"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: { selector: { app: web }, ports: [{ port: 80 }] }
    objects:
      - *web-pod
      - <<: *cluster-ip
        metadata: { name: other, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: { selector: { app: other }, ports: [{ port: 9090 }] }
    expect: []
  - name: "consul-id-collision: two Services that register the same thing"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: { selector: { app: web }, ports: [{ port: 80 }] }
    objects:
      - *web-pod
      - <<: *cluster-ip
        metadata: { name: twin, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: { selector: { app: web }, ports: [{ port: 80 }] }
    expect: []
  - name: "consul-shared-tag: two syncers with one tag and node name"
    object: *cluster-ip
    objects:
      - *team-a
      - <<: *current
        metadata: { name: b, namespace: consul }
        spec: { template: { spec: { containers: [{ <<: *container, args: [-allow-k8s-namespace=b] }] } } }
    expect: [{ rule: churn/consul-shared-tag, severity: warn, contains: consul/b }]
  - name: "consul-shared-tag: two syncers with one tag and a name that both sync"
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
    objects:
      - *team-a
      - <<: *current
        metadata: { name: b, namespace: consul }
        spec:
          {
            template:
              { spec: { containers: [{ <<: *container, args: [-allow-k8s-namespace=b, -consul-node-name=b] }] } },
          }
      - <<: *cluster-ip
        metadata: { name: web, namespace: b, annotations: { consul.hashicorp.com/service-name: shop } }
    expect: [{ rule: churn/consul-shared-tag, severity: warn }]
  - name: "consul-shared-tag: two syncers with one tag and no name in common"
    object: *cluster-ip
    objects:
      - *team-a
      - <<: *current
        metadata: { name: b, namespace: consul }
        spec:
          {
            template:
              { spec: { containers: [{ <<: *container, args: [-allow-k8s-namespace=b, -consul-node-name=b] }] } },
          }
    expect: []
  - name: "consul-shared-tag: two syncers with distinct tags"
    object: *cluster-ip
    objects:
      - *team-a
      - <<: *current
        metadata: { name: b, namespace: consul }
        spec:
          {
            template: { spec: { containers: [{ <<: *container, args: [-allow-k8s-namespace=b, -consul-k8s-tag=b] }] } },
          }
    expect: []
  - name: 'consul-sync-unparsed: service-sync "no" leaves sync on'
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "no" } }
    expect: [{ rule: churn/consul-sync-unparsed, severity: warn, contains: '"no"' }]
  - name: 'consul-sync-unparsed: service-sync "off" leaves sync on'
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "off" } }
    objects: [*current]
    expect: [{ rule: churn/consul-sync-unparsed, severity: warn }]
  - name: 'consul-sync-unparsed: service-sync "F" turns it off'
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: F } }
      spec: { type: NodePort }
    expect: []
  - name: 'consul-sync-unparsed: service-sync "no" where the default is off'
    object:
      <<: *cluster-ip
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "no" } }
    objects:
      - <<: *current
        spec: { template: { spec: { containers: [{ <<: *container, args: [-k8s-default-sync=false] }] } } }
    expect: []
  - name: "no rule: an unknown port name and a bad weight cost nothing"
    object:
      <<: *cluster-ip
      metadata:
        name: web
        annotations:
          consul.hashicorp.com/service-sync: "true"
          consul.hashicorp.com/service-port: nope
          consul.hashicorp.com/service-weight: x
    objects: [*current]
    expect: []
  - name: "no rule: a Service whose EndpointSlices are gone"
    object: *cluster-ip
    objects: [*current]
    expect: []
  - name: "no rule: sync together with connect-inject"
    object: *cluster-ip
    objects:
      - *current
      - apiVersion: v1
        kind: Pod
        metadata: { name: web, annotations: { consul.hashicorp.com/connect-inject: "true" } }
    expect: []
  - name: the selector matches
    object: &selecting { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { selector: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object: *selecting
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: team=shops }]
  - name: a value that no label can have
    object: { <<: *selecting, spec: { selector: { team: shop floor } } }
    expect: [{ rule: selector/unsatisfiable, severity: deny, path: spec.selector, contains: not a valid label value }]
  - name: the selector of a write is not judged
    object: *selecting
    write: {}
    expect: []
  - name: an ExternalName Service ignores its selector
    object: { <<: *selecting, spec: { type: ExternalName, selector: { team: shop } } }
    expect: []
