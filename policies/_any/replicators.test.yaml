anchors:
  - &map { apiVersion: v1, kind: ConfigMap }
  - &secret { apiVersion: v1, kind: Secret }
  - &in-a { name: ca, namespace: a }
  - &in-b { name: ca, namespace: b }
  - &a { apiVersion: v1, kind: Namespace, metadata: { name: a, labels: { team: blue } } }
  - &b { apiVersion: v1, kind: Namespace, metadata: { name: b, labels: { team: blue } } }
  - &c { apiVersion: v1, kind: Namespace, metadata: { name: c } }
  - &to-a { replicator.v1.mittwald.de/replicate-to: a }
  - &to-b { replicator.v1.mittwald.de/replicate-to: b }
  - &to-c { replicator.v1.mittwald.de/replicate-to: c }
  - &to-all { replicator.v1.mittwald.de/replicate-to: ".*" }
  - &kubed { kubed.appscode.com/sync: team=blue }
  - &reflect
    reflector.v1.k8s.emberstack.com/reflection-allowed: "true"
    reflector.v1.k8s.emberstack.com/reflection-auto-enabled: "true"
  - &allowed { replicator.v1.mittwald.de/replication-allowed: "true" }
  - &source { <<: *map, metadata: { <<: *in-a, annotations: *allowed } }
  - &from-a { <<: *map, metadata: { name: ca, annotations: { replicator.v1.mittwald.de/replicate-from: a/ca } } }
  - &from-b { <<: *map, metadata: { name: ca, annotations: { replicator.v1.mittwald.de/replicate-from: b/ca } } }
  - &keeping { <<: *to-all, replicator.v1.mittwald.de/keep-owner-references: "true" }
  - &shop
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: { name: shop, namespace: argocd }
    spec: { syncPolicy: { automated: { prune: true } } }
  - &of-shop { <<: *in-a, labels: { app.kubernetes.io/instance: shop } }
  - &one { <<: *map, metadata: { <<: *in-a, annotations: *reflect }, data: { n: "1" } }
  - &two { <<: *one, data: { n: "2" } }
cases:
  - name: "repl-mutual-push: kubernetes-replicator"
    object: { <<: *secret, metadata: { <<: *in-a, annotations: *to-all } }
    objects: [{ <<: *secret, metadata: { <<: *in-b, annotations: *to-a } }]
    expect: [{ rule: churn/repl-mutual-push, severity: warn, contains: [b/ca, without end] }]
  - name: "repl-mutual-push: kubed"
    object: { <<: *map, metadata: { <<: *in-a, annotations: *kubed } }
    objects: [*a, *b, { <<: *map, metadata: { <<: *in-b, annotations: { kubed.appscode.com/sync: "true" } } }]
    expect: [{ rule: churn/repl-mutual-push, contains: without end }]
  - name: "repl-mutual-push: only a third namespace is shared"
    object: { <<: *map, metadata: { <<: *in-a, annotations: *to-c } }
    objects: [*a, *b, *c, { <<: *map, metadata: { <<: *in-b, annotations: *to-c } }]
    expect: [{ rule: churn/repl-mutual-push, contains: at each resync }]
  - name: "repl-mutual-push: disjoint targets"
    object: { <<: *map, metadata: { <<: *in-a, annotations: *to-b } }
    objects: [*a, *b, *c, { <<: *map, metadata: { <<: *in-b, annotations: *to-c } }]
    expect: []
  - name: "repl-mutual-push: a selector that leaves out the other's namespace"
    object: { <<: *map, metadata: { <<: *in-a, annotations: { kubed.appscode.com/sync: "!team" } } }
    objects: [*a, *b, { <<: *map, metadata: { <<: *in-b, annotations: *kubed } }]
    expect: []
  - name: "repl-mutual-push: its own namespace is skipped"
    object: { <<: *map, metadata: { <<: *in-a, annotations: *to-all } }
    objects: [*a, *b, { <<: *map, metadata: *in-b }]
    expect: []
  - name: "repl-mutual-push: a namesake of another kind"
    object: { <<: *map, metadata: { <<: *in-a, annotations: *to-b } }
    objects: [{ <<: *secret, metadata: { <<: *in-b, annotations: *to-a } }]
    expect: []
  - name: "repl-mutual-push: Reflector"
    object: *one
    objects: [*a, *b, { <<: *map, metadata: { <<: *in-b, annotations: *reflect } }]
    expect: []
  - name: "repl-kubed-plus-push: the source and a copy push to each other"
    object: { <<: *map, metadata: { <<: *in-a, annotations: { <<: [*kubed, *to-all] } } }
    objects: [*a, *b]
    expect: [{ rule: churn/repl-kubed-plus-push }]
  - name: "repl-kubed-plus-push: only one copy is a target"
    object:
      { <<: *map, metadata: { <<: *in-a, annotations: { <<: *kubed, replicator.v1.mittwald.de/replicate-to: "b,c" } } }
    objects: [*a, *b, *c]
    expect: []
  - name: "repl-kubed-plus-push: kubernetes-replicator with Reflector"
    object: { <<: *map, metadata: { <<: *in-a, annotations: { <<: [*reflect, *to-all] } } }
    objects: [*a, *b, *c]
    expect: []
  - name: "repl-repoint: a new source"
    oldObject: *from-a
    object: *from-b
    objects: [*source]
    expect: [{ rule: churn/repl-repoint, contains: [a/ca and b/ca, Restart] }]
  - name: "repl-repoint: a new object"
    object: *from-b
    write: { user: alice }
    objects: [*source]
    expect: []
  - name: "repl-repoint: the old source is gone"
    oldObject: *from-a
    object: *from-b
    expect: []
  - name: "repl-repoint: a replicator before 2.11.0"
    oldObject: *from-a
    object: *from-b
    objects:
      - *source
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: replicator }
        spec: { template: { spec: { containers: [{ image: "mittwald/kubernetes-replicator:v2.10.2" }] } } }
    expect: []
  - name: "repl-keep-owner: a namespaced owner"
    object: { <<: *secret, metadata: { <<: *in-a, annotations: *keeping, ownerReferences: [{ kind: SealedSecret }] } }
    objects: [*a, *b, *c]
    expect: [{ rule: churn/repl-keep-owner, contains: about 4 creates an hour }]
  - name: "repl-keep-owner: an ExternalSecret hands the annotations to the Secret that it owns"
    object: { apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: { name: ca, annotations: *keeping } }
    expect: [{ rule: churn/repl-keep-owner, contains: 2 creates an hour per namespace }]
  - name: "repl-keep-owner: an ExternalSecret with a template keeps them"
    object:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: ca, annotations: *keeping }
      spec: { target: { template: {} } }
    expect: []
  - name: "repl-keep-owner: no owner"
    object: { <<: *secret, metadata: { <<: *in-a, annotations: *keeping } }
    objects: [*a, *b]
    expect: []
  - name: "repl-keep-owner: a cluster-scoped owner"
    object: { <<: *map, metadata: { <<: *in-a, annotations: *keeping, ownerReferences: [{ kind: Bundle }] } }
    objects: [*a, *b]
    expect: []
  - name: "argo-label-copy: a pushed source with the instance label"
    object: { <<: *map, metadata: { <<: *of-shop, annotations: *to-b } }
    write: { user: alice }
    objects: [*a, *b, *shop]
    expect: [{ rule: churn/argo-label-copy, contains: [Application shop, strip-labels] }]
  - name: "argo-label-copy: kubed"
    object: { <<: *map, metadata: { <<: *of-shop, annotations: *kubed } }
    objects: [*a, *b, *shop]
    expect: [{ rule: churn/argo-label-copy, contains: Switch Argo CD }]
  - name: "argo-label-copy: strip-labels with any value"
    object:
      {
        <<: *map,
        metadata: { <<: *of-shop, annotations: { <<: *to-b, replicator.v1.mittwald.de/strip-labels: "false" } },
      }
    objects: [*a, *b, *shop]
    expect: []
  - name: "argo-label-copy: annotation tracking"
    object:
      <<: *map
      metadata: { <<: *of-shop, annotations: { <<: *to-b, argocd.argoproj.io/tracking-id: "shop:/ConfigMap:a/ca" } }
    objects: [*a, *b, *shop]
    expect: []
  - name: "argo-label-copy: no pruning"
    object: { <<: *map, metadata: { <<: *of-shop, annotations: *to-b } }
    objects: [*a, *b, { <<: *shop, spec: {} }]
    expect: []
  - name: "argo-label-copy: Reflector"
    object: { <<: *map, metadata: { <<: *of-shop, annotations: *reflect } }
    objects: [*a, *b, *shop]
    expect: []
  - name: "repl-fanout: 100 changes to 10 namespaces"
    history:
      &hundred-versions [
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
        *one,
        *two,
      ]
    object: *one
    objects: &ten-namespaces
      - { <<: *c, metadata: { name: team-0 } }
      - { <<: *c, metadata: { name: team-1 } }
      - { <<: *c, metadata: { name: team-2 } }
      - { <<: *c, metadata: { name: team-3 } }
      - { <<: *c, metadata: { name: team-4 } }
      - { <<: *c, metadata: { name: team-5 } }
      - { <<: *c, metadata: { name: team-6 } }
      - { <<: *c, metadata: { name: team-7 } }
      - { <<: *c, metadata: { name: team-8 } }
      - { <<: *c, metadata: { name: team-9 } }
    expect: [{ rule: churn/repl-fanout, contains: [100 times, 10 namespaces, "1,000 writes"] }]
  - name: "repl-fanout: 100 changes to one namespace"
    history: *hundred-versions
    object: *one
    objects: [*a, *b]
    expect: []
  - name: "repl-fanout: a stable source, to every namespace"
    history: [*one, *one, *one, *one, *one, *one, *one, *one, *one, *one]
    object: *two
    objects: *ten-namespaces
    expect: []
  - name: "no rule: a cycle of pulls"
    object:
      {
        <<: *map,
        metadata: { <<: *in-a, annotations: { <<: *allowed, replicator.v1.mittwald.de/replicate-from: b/ca } },
      }
    objects:
      [
        {
          <<: *map,
          metadata: { <<: *in-b, annotations: { <<: *allowed, replicator.v1.mittwald.de/replicate-from: a/ca } },
        },
      ]
    expect: []
