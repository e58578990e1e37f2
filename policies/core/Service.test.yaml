anchors:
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
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: consul, namespace: consul }
    spec:
      template:
        spec:
          containers:
            - name: sync-catalog
              image: "hashicorp/consul-k8s-control-plane:1.6.2"
              command: ["/bin/sh", "-ec", "exec consul-k8s-control-plane sync-catalog \\\n  -consul-write-interval=5s"]
  - &web-pod { apiVersion: v1, kind: Pod, metadata: { name: web, labels: { app: web, tier: front } } }
  - &team-a
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: a, namespace: consul }
    spec:
      template:
        spec:
          containers:
            - name: sync-catalog
              image: "hashicorp/consul-k8s-control-plane:1.6.2"
              command:
                - "/bin/sh"
                - "-ec"
                - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=default"
cases:
  - name: a synced NodePort Service warns with no syncer in sight
    object: *node-port
    expect:
      - rule: churn/consul-nodeport-gets
        severity: warn
        path: 'metadata.annotations["consul.hashicorp.com/service-sync"]'
        contains: "120 Consul writes an hour per pod"
  - name: it warns on a write beside a current syncer
    object: *node-port
    objects: [*current]
    write: { user: alice }
    expect: [{ rule: churn/consul-nodeport-gets, severity: warn, contains: per pod }]
  - name: it counts the pods
    object: *node-port
    objects: [*current, *ten-pods]
    expect:
      - { rule: churn/consul-nodeport-gets, severity: warn, contains: ["(10 now)", "1,200 Consul writes an hour"] }
  - name: externalIPs replace the pods
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
      spec: { type: NodePort, externalIPs: ["192.0.2.1"] }
    objects: [*current]
    expect: []
  - name: null fields count as absent
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations: { consul.hashicorp.com/service-sync: "true", consul.hashicorp.com/service-tags: null }
      spec: { type: NodePort, externalIPs: null, ports: null }
    expect: [{ rule: churn/consul-nodeport-gets, severity: warn }]
  - name: an annotation named constructor changes nothing
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { constructor: x, consul.hashicorp.com/service-sync: "true" } }
      spec: { type: NodePort }
    expect: [{ rule: churn/consul-nodeport-gets, severity: warn }]
  - name: a syncer that does not write to Consul
    object: *node-port
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: consul, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s-control-plane:1.6.2"
                  command: ["/bin/sh", "-ec", "exec consul-k8s-control-plane sync-catalog \\\n  -to-consul=false"]
    expect: []
  - name: a syncer that denies the namespace
    object: *node-port
    objects:
      - apiVersion: apps/v1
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
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=\"*\" -deny-k8s-namespace=\"default\""
    expect: []
  - name: a syncer that allows other namespaces
    object: *node-port
    objects:
      - apiVersion: apps/v1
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
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=a -allow-k8s-namespace=b"
    expect: []
  - name: an empty service-name makes the syncer skip the Service
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations: { consul.hashicorp.com/service-sync: "true", consul.hashicorp.com/service-name: " " }
      spec: { type: NodePort }
    expect: []
  - name: a small NodePort Service that is synced by default
    object: { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { type: NodePort } }
    objects: [*current, *ten-pods]
    expect: []
  - name: an old syncer spins, and its instances are deleted
    object: *node-port
    objects: [*old]
    expect:
      - { rule: churn/consul-spin, severity: warn, contains: ["0.4.0", hot loop] }
      - { rule: churn/consul-antientropy, severity: warn }
      - { rule: churn/consul-nodeport-gets, severity: warn }
  - name: an old syncer spins on a LoadBalancer too, which agents leave alone
    object: *balancer
    objects: [*old]
    expect: [{ rule: churn/consul-spin, severity: warn }]
  - name: an old syncer spins on a Service with no annotation
    object: { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { type: LoadBalancer } }
    objects: [*old]
    expect: [{ rule: churn/consul-spin, severity: warn }]
  - name: an ExternalName Service has no instances
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "true" } }
      spec: { type: ExternalName }
    objects: [*old]
    expect: []
  - name: "0.5.0 has neither fault"
    object: *cluster-ip
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: consul, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s:0.5.0"
                  command: ["/bin/sh", "-ec", exec consul-k8s-control-plane sync-catalog]
    expect: []
  - name: a tag that names no version
    object: *cluster-ip
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: consul, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s:latest"
                  command: ["/bin/sh", "-ec", exec consul-k8s-control-plane sync-catalog]
    expect: []
  - name: another image's version says nothing about the syncer
    object: *cluster-ip
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: consul, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "example.com/tools:0.1.0"
                  command: ["/bin/sh", "-ec", exec consul-k8s-control-plane sync-catalog]
    expect: []
  - name: many writes
    object: *cluster-ip
    objects: [*every-5s, *ten-pods, *ten-more-pods]
    expect:
      - rule: churn/consul-volume
        severity: warn
        contains: "20 pods, each rewritten every 5 s: about 14,400 Consul writes an hour"
  - name: a dual-stack pod is two instances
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
  - name: fewer than 10,000 writes an hour
    object: *cluster-ip
    objects: [*every-5s, *ten-pods]
    expect: []
  - name: a LoadBalancer is one instance, whatever is behind it
    object: *balancer
    objects: [*every-5s, *ten-pods, *ten-more-pods]
    expect: []
  - name: unless the syncer registers its pods
    object: *balancer
    objects:
      - apiVersion: apps/v1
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
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -consul-write-interval 5s -sync-lb-services-endpoints"
      - *ten-pods
      - *ten-more-pods
    expect: [{ rule: churn/consul-volume, severity: warn }]
  - name: ClusterIP Services left out
    object: *cluster-ip
    objects:
      - apiVersion: apps/v1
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
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -consul-write-interval=5s -sync-clusterip-services=false"
      - *ten-pods
      - *ten-more-pods
    expect: []
  - name: a dot in a meta key
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-meta-app.version: "1" } }
      spec: {}
    expect:
      - rule: churn/consul-bad-meta
        severity: warn
        path: 'metadata.annotations["consul.hashicorp.com/service-meta-app.version"]'
        contains: ['"app.version"', "120 failed writes"]
  - name: a reserved meta key
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-meta-consul-x: "1" } }
      spec: {}
    expect: [{ rule: churn/consul-bad-meta, severity: warn, contains: '"consul-x"' }]
  - name: a meta value over 512 bytes
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations:
          consul.hashicorp.com/service-meta-note: "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€"
      spec: {}
    expect: [{ rule: churn/consul-bad-meta, severity: warn, contains: over 512 bytes }]
  - name: too many meta pairs
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations:
          consul.hashicorp.com/service-meta-k0: v
          consul.hashicorp.com/service-meta-k1: v
          consul.hashicorp.com/service-meta-k2: v
          consul.hashicorp.com/service-meta-k3: v
          consul.hashicorp.com/service-meta-k4: v
          consul.hashicorp.com/service-meta-k5: v
          consul.hashicorp.com/service-meta-k6: v
          consul.hashicorp.com/service-meta-k7: v
          consul.hashicorp.com/service-meta-k8: v
          consul.hashicorp.com/service-meta-k9: v
          consul.hashicorp.com/service-meta-k10: v
          consul.hashicorp.com/service-meta-k11: v
          consul.hashicorp.com/service-meta-k12: v
          consul.hashicorp.com/service-meta-k13: v
          consul.hashicorp.com/service-meta-k14: v
          consul.hashicorp.com/service-meta-k15: v
          consul.hashicorp.com/service-meta-k16: v
          consul.hashicorp.com/service-meta-k17: v
          consul.hashicorp.com/service-meta-k18: v
          consul.hashicorp.com/service-meta-k19: v
          consul.hashicorp.com/service-meta-k20: v
          consul.hashicorp.com/service-meta-k21: v
          consul.hashicorp.com/service-meta-k22: v
          consul.hashicorp.com/service-meta-k23: v
          consul.hashicorp.com/service-meta-k24: v
          consul.hashicorp.com/service-meta-k25: v
          consul.hashicorp.com/service-meta-k26: v
          consul.hashicorp.com/service-meta-k27: v
          consul.hashicorp.com/service-meta-k28: v
          consul.hashicorp.com/service-meta-k29: v
          consul.hashicorp.com/service-meta-k30: v
          consul.hashicorp.com/service-meta-k31: v
          consul.hashicorp.com/service-meta-k32: v
          consul.hashicorp.com/service-meta-k33: v
          consul.hashicorp.com/service-meta-k34: v
          consul.hashicorp.com/service-meta-k35: v
          consul.hashicorp.com/service-meta-k36: v
          consul.hashicorp.com/service-meta-k37: v
          consul.hashicorp.com/service-meta-k38: v
          consul.hashicorp.com/service-meta-k39: v
          consul.hashicorp.com/service-meta-k40: v
          consul.hashicorp.com/service-meta-k41: v
          consul.hashicorp.com/service-meta-k42: v
          consul.hashicorp.com/service-meta-k43: v
          consul.hashicorp.com/service-meta-k44: v
          consul.hashicorp.com/service-meta-k45: v
          consul.hashicorp.com/service-meta-k46: v
          consul.hashicorp.com/service-meta-k47: v
          consul.hashicorp.com/service-meta-k48: v
          consul.hashicorp.com/service-meta-k49: v
          consul.hashicorp.com/service-meta-k50: v
          consul.hashicorp.com/service-meta-k51: v
          consul.hashicorp.com/service-meta-k52: v
          consul.hashicorp.com/service-meta-k53: v
          consul.hashicorp.com/service-meta-k54: v
          consul.hashicorp.com/service-meta-k55: v
          consul.hashicorp.com/service-meta-k56: v
          consul.hashicorp.com/service-meta-k57: v
          consul.hashicorp.com/service-meta-k58: v
          consul.hashicorp.com/service-meta-k59: v
          consul.hashicorp.com/service-meta-k60: v
          consul.hashicorp.com/service-meta-k61: v
          consul.hashicorp.com/service-meta-k62: v
      spec: {}
    expect: [{ rule: churn/consul-bad-meta, severity: warn, contains: ["65 service-meta pairs", Remove 1 of] }]
  - name: an underscore in a meta key
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-meta-app_version: "1" } }
      spec: {}
    expect: []
  - name: a bad meta key on a Service that is not synced
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations: { consul.hashicorp.com/service-sync: "false", consul.hashicorp.com/service-meta-app.version: "1" }
      spec: {}
    expect: []
  - name: one name over the same pods with different ports
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: { selector: { app: web }, ports: [{ port: 80 }] }
    objects:
      - *web-pod
      - apiVersion: v1
        kind: Service
        metadata: { name: metrics, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: { selector: { app: web, tier: front }, ports: [{ port: 9090 }] }
    expect: [{ rule: churn/consul-id-collision, severity: warn, contains: [metrics, '"shop"'] }]
  - name: one name over different pods merges
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: { selector: { app: web }, ports: [{ port: 80 }] }
    objects:
      - *web-pod
      - apiVersion: v1
        kind: Service
        metadata: { name: other, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: { selector: { app: other }, ports: [{ port: 9090 }] }
    expect: []
  - name: two Services that register the same thing
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: { selector: { app: web }, ports: [{ port: 80 }] }
    objects:
      - *web-pod
      - apiVersion: v1
        kind: Service
        metadata: { name: twin, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: { selector: { app: web }, ports: [{ port: 80 }] }
    expect: []
  - name: two syncers with one tag and node name
    object: *cluster-ip
    objects:
      - *team-a
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: b, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s-control-plane:1.6.2"
                  command:
                    - "/bin/sh"
                    - "-ec"
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=b"
    expect: [{ rule: churn/consul-shared-tag, severity: warn, contains: consul/b }]
  - name: two syncers with one tag and a name that both sync
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-name: shop } }
      spec: {}
    objects:
      - *team-a
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: b, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s-control-plane:1.6.2"
                  command:
                    - "/bin/sh"
                    - "-ec"
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=b -consul-node-name=b"
      - apiVersion: v1
        kind: Service
        metadata: { name: web, namespace: b, annotations: { consul.hashicorp.com/service-name: shop } }
        spec: {}
    expect: [{ rule: churn/consul-shared-tag, severity: warn }]
  - name: two syncers with one tag and no name in common
    object: *cluster-ip
    objects:
      - *team-a
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: b, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s-control-plane:1.6.2"
                  command:
                    - "/bin/sh"
                    - "-ec"
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=b -consul-node-name=b"
    expect: []
  - name: two syncers with distinct tags
    object: *cluster-ip
    objects:
      - *team-a
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: b, namespace: consul }
        spec:
          template:
            spec:
              containers:
                - name: sync-catalog
                  image: "hashicorp/consul-k8s-control-plane:1.6.2"
                  command:
                    - "/bin/sh"
                    - "-ec"
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -allow-k8s-namespace=b -consul-k8s-tag=b"
    expect: []
  - name: service-sync "no" leaves sync on
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "no" } }
      spec: {}
    expect: [{ rule: churn/consul-sync-unparsed, severity: warn, contains: '"no"' }]
  - name: service-sync "off" leaves sync on
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "off" } }
      spec: {}
    objects: [*current]
    expect: [{ rule: churn/consul-sync-unparsed, severity: warn }]
  - name: service-sync "F" turns it off
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: F } }
      spec: { type: NodePort }
    expect: []
  - name: service-sync "no" where the default is off
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web, annotations: { consul.hashicorp.com/service-sync: "no" } }
      spec: {}
    objects:
      - apiVersion: apps/v1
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
                    - "exec consul-k8s-control-plane sync-catalog \\\n  -k8s-default-sync=false"
    expect: []
  - name: an unknown port name and a bad weight cost nothing
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations:
          consul.hashicorp.com/service-sync: "true"
          consul.hashicorp.com/service-port: nope
          consul.hashicorp.com/service-weight: x
      spec: {}
    objects: [*current]
    expect: []
  - name: a Service whose EndpointSlices are gone
    object: *cluster-ip
    objects: [*current]
    expect: []
  - name: sync together with connect-inject
    object: *cluster-ip
    objects:
      - *current
      - apiVersion: v1
        kind: Pod
        metadata: { name: web, annotations: { consul.hashicorp.com/connect-inject: "true" } }
    expect: []
