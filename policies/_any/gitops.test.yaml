anchors:
  - &map { apiVersion: v1, kind: ConfigMap }
  - &in-a { kustomize.toolkit.fluxcd.io/name: a, kustomize.toolkit.fluxcd.io/namespace: flux }
  - &in-b { kustomize.toolkit.fluxcd.io/name: b, kustomize.toolkit.fluxcd.io/namespace: flux }
  - &flux-a { <<: *map, metadata: { name: c, labels: *in-a } }
  - &flux-b { <<: *map, metadata: { name: c, labels: *in-b } }
  - &a
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: { name: a, namespace: flux }
    spec: { interval: 1m }
  - &b { <<: *a, metadata: { name: b, namespace: flux }, spec: { interval: 10m } }
  - &argo-a {
      <<: *map,
      metadata: { name: c, annotations: { argocd.argoproj.io/tracking-id: "a:/ConfigMap:default/c" } },
    }
  - &argo-b {
      <<: *map,
      metadata: { name: c, annotations: { argocd.argoproj.io/tracking-id: "b:/ConfigMap:default/c" } },
    }
  - &copy-a { <<: *map, metadata: { name: c, annotations: { argocd.argoproj.io/tracking-id: "a:/ConfigMap:other/c" } } }
  - &copy-b { <<: *map, metadata: { name: c, annotations: { argocd.argoproj.io/tracking-id: "b:/ConfigMap:other/c" } } }
  - &self-heal { automated: { selfHeal: true } }
  - &shop
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: { name: shop, namespace: argocd }
    spec: { syncPolicy: *self-heal }
  - &web { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - &tracked { argocd.argoproj.io/tracking-id: "shop:apps/Deployment:default/web" }
  - &argo-web { <<: *web, metadata: { name: web, annotations: *tracked } }
  - &flux-web { <<: *web, metadata: { name: web, labels: *in-a } }
  - &target { kind: Deployment, name: web }
  - &hpa
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: { name: web-hpa }
    spec: { scaleTargetRef: *target, minReplicas: 2, maxReplicas: 9 }
  - &child { apiVersion: argoproj.io/v1alpha1, kind: Application }
  - &refreshing
    argocd.argoproj.io/refresh: hard
    argocd.argoproj.io/tracking-id: "shop:argoproj.io/Application:default/child"
  - &recreate { argocd.argoproj.io/sync-options: "Force=true, Replace=true" }
cases:
  - name: "flux-two-owners: A, B, A"
    history: [*flux-a, *flux-b]
    object: *flux-a
    expect: [{ rule: churn/flux-two-owners, severity: warn, contains: flux/a and flux/b }]
  - name: "flux-two-owners: it adds up the two intervals"
    history: [*flux-a, *flux-b]
    object: *flux-a
    objects: [*a, *b]
    expect: [{ rule: churn/flux-two-owners, contains: 66 writes an hour }]
  - name: "flux-two-owners: one change is a move"
    history: [*flux-a]
    object: *flux-b
    expect: []
  - name: "flux-two-owners: a dry run"
    history: [*flux-a, *flux-b]
    object: *flux-a
    write: { dryRun: true }
    expect: []
  - name: "argo-two-owners: A, B, A"
    history: [*argo-a, *argo-b]
    object: *argo-a
    expect: [{ rule: churn/argo-two-owners, contains: Applications a and b }]
  - name: "argo-two-owners: one handover"
    history: [*argo-a]
    object: *argo-b
    expect: []
  - name: "argo-two-owners: a copied ID"
    history: [*copy-a, *copy-b]
    object: *copy-a
    expect: []
  - name: "gitops-replicas-hpa: a self-healing Application"
    object: *argo-web
    objects: [*shop, *hpa]
    expect: [{ rule: churn/gitops-replicas-hpa, path: spec.replicas, contains: [web-hpa, Argo CD] }]
  - name: "gitops-replicas-hpa: replicas in the last-applied annotation"
    object:
      <<: *web
      metadata:
        name: web
        resourceVersion: "7"
        labels: { app.kubernetes.io/instance: shop }
        annotations: { kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"replicas":2}}' }
    objects: [*shop, *hpa]
    expect: [{ rule: churn/gitops-replicas-hpa }]
  - name: "gitops-replicas-hpa: a stored object always has replicas"
    object: { <<: *web, metadata: { name: web, resourceVersion: "7", annotations: *tracked } }
    objects: [*shop, *hpa]
    expect: []
  - name: "gitops-replicas-hpa: Argo CD is seen to reset the field"
    oldObject: { <<: *web, spec: { replicas: 6 } }
    object: *web
    write: { user: "system:serviceaccount:argocd:argocd-application-controller" }
    objects: [*hpa]
    expect: [{ rule: churn/gitops-replicas-hpa }]
  - name: "gitops-replicas-hpa: a person scales it"
    oldObject: { <<: *argo-web, spec: { replicas: 6 } }
    object: *argo-web
    objects: [*shop, *hpa]
    expect: []
  - name: "gitops-replicas-hpa: the write that drops the field"
    oldObject: { <<: *flux-web, spec: { replicas: 6 } }
    object:
      <<: *web
      metadata:
        name: web
        labels: *in-a
        managedFields:
          [{ manager: kustomize-controller, operation: Apply, fieldsV1: { "f:spec": { "f:template": {} } } }]
    write: { fieldManager: kustomize-controller }
    objects: [*hpa]
    expect: []
  - name: "gitops-replicas-hpa: Flux has applied the field"
    object:
      <<: *web
      metadata:
        name: web
        resourceVersion: "7"
        labels: *in-a
        managedFields:
          [{ manager: kustomize-controller, operation: Apply, fieldsV1: { "f:spec": { "f:replicas": {} } } }]
    objects: [*a, *hpa]
    expect: [{ rule: churn/gitops-replicas-hpa, contains: 60 times an hour }]
  - name: "gitops-replicas-hpa: Flux's Kustomization is out of sight"
    object: *flux-web
    objects: [*hpa]
    expect: [{ rule: churn/gitops-replicas-hpa, contains: at each interval }]
  - name: "gitops-replicas-hpa: spec.ignore covers it"
    object: *flux-web
    objects: [{ <<: *a, spec: { interval: 1m, ignore: [{ paths: [/spec/replicas], target: *target }] } }, *hpa]
    expect: []
  - name: "gitops-replicas-hpa: ignoreDifferences covers it"
    object: *argo-web
    objects:
      - *hpa
      - <<: *shop
        spec: { syncPolicy: *self-heal, ignoreDifferences: [{ kind: Deployment, jsonPointers: [/spec/replicas] }] }
    expect: []
  - name: "gitops-replicas-hpa: no self-heal"
    object: *argo-web
    objects: [{ <<: *shop, spec: { syncPolicy: { automated: {} } } }, *hpa]
    expect: []
  - name: "gitops-replicas-hpa: minimum, maximum and replicas are equal"
    object: *argo-web
    objects: [*shop, { <<: *hpa, spec: { scaleTargetRef: *target, minReplicas: 2, maxReplicas: 2 } }]
    expect: []
  - name: "gitops-replicas-hpa: no GitOps tool"
    object: { <<: *web, metadata: { name: web, labels: { app.kubernetes.io/instance: a-helm-release } } }
    objects: [*shop, *hpa]
    expect: []
  - name: "argo-refresh-in-git: in a file"
    object: { <<: *child, metadata: { name: child, annotations: { argocd.argoproj.io/refresh: normal } } }
    expect: [{ rule: churn/argo-refresh-in-git, contains: under a self-healing parent }]
  - name: "argo-refresh-in-git: applied by a parent"
    object:
      <<: *child
      metadata:
        name: child
        annotations:
          <<: *refreshing
          kubectl.kubernetes.io/last-applied-configuration: '{"metadata":{"annotations":{"argocd.argoproj.io/refresh":"hard"}}}'
    write: { fieldManager: argocd-controller }
    objects: [*shop]
    expect: [{ rule: churn/argo-refresh-in-git, contains: the parent Application }]
  - name: "argo-refresh-in-git: set by a person"
    object: { <<: *child, metadata: { name: child, annotations: *refreshing } }
    write: { user: alice }
    objects: [*shop]
    expect: []
  - name: "argo-force-replace: both options"
    object: { <<: *map, metadata: { name: c, annotations: *recreate } }
    expect: [{ rule: churn/argo-force-replace, contains: delete this ConfigMap }]
  - name: "argo-force-replace: a Job"
    object: { apiVersion: batch/v1, kind: Job, metadata: { name: migrate, annotations: *recreate } }
    expect: []
  - name: "argo-force-replace: Replace alone"
    object: { <<: *map, metadata: { name: c, annotations: { argocd.argoproj.io/sync-options: Replace=true } } }
    expect: []
  - name: "argo-force-replace: copied to a ReplicaSet"
    object:
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: { name: web-1, annotations: *recreate, ownerReferences: [{ <<: *target, controller: true }] }
    expect: []
  - name: "no rule: Argo CD hooks"
    object:
      <<: *map
      metadata:
        name: c
        annotations: { argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: BeforeHookCreation }
    expect: []
  - name: "no rule: Argo CD and Flux markers together"
    object: { <<: *web, metadata: { name: web, labels: *in-a, annotations: *tracked } }
    objects: [*shop, *a]
    expect: []
  - name: "no rule: Flux force"
    object:
      { <<: *map, metadata: { name: c, labels: *in-a, annotations: { kustomize.toolkit.fluxcd.io/force: enabled } } }
    expect: []
  - name: "no rule: Flux ssa Merge"
    object: { <<: *map, metadata: { name: c, labels: *in-a, annotations: { kustomize.toolkit.fluxcd.io/ssa: Merge } } }
    expect: []
  - name: "no rule: Flux ssa IfNotPresent"
    object:
      {
        <<: *web,
        metadata: { name: web, labels: *in-a, annotations: { kustomize.toolkit.fluxcd.io/ssa: IfNotPresent } },
      }
    objects: [*a, *hpa]
    expect: []
  - name: "no rule: Flux ssa Ignore"
    object:
      { <<: *web, metadata: { name: web, labels: *in-a, annotations: { kustomize.toolkit.fluxcd.io/ssa: Ignore } } }
    objects: [*a, *hpa]
    expect: []
  - name: "no rule: Flux labels that a replicator copies"
    object: { <<: *map, metadata: { name: c, labels: *in-a, annotations: { kubed.appscode.com/sync: "" } } }
    objects: [*a, { apiVersion: v1, kind: Namespace, metadata: { name: other } }]
    expect: []
