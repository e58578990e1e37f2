anchors:
  - &topic { apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic }
  - &firewall
    apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeFirewall
    metadata:
      name: web
      labels: { kustomize.toolkit.fluxcd.io/name: infra }
      annotations: { cnrm.cloud.google.com/state-into-spec: merge }
    spec: { rules: { allow: [{ protocol: tcp }] } }
cases:
  - name: "kcc-fast-interval: 5 seconds"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "5" } }
    expect:
      - rule: churn/kcc-fast-interval
        severity: warn
        path: metadata.annotations["cnrm.cloud.google.com/reconcile-interval-in-seconds"]
        contains: 720 times an hour
  - name: "kcc-fast-interval: a minute"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "60" } }
    expect: []
  - name: "kcc-fast-interval: 0 turns polling off"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "0" } }
    expect: []
  - name: "kcc-fast-interval: a kind of another group"
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "5" } }
    expect: []
  - name: "kcc-bad-interval: a duration"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: 10m } }
    expect: [{ rule: churn/kcc-bad-interval, contains: '"10m"' }]
  - name: "kcc-bad-interval: a negative number"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "-5" } }
    expect: [{ rule: churn/kcc-bad-interval }]
  - name: "kcc-bad-interval: more than 32 bits"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "2147483648" } }
    expect: [{ rule: churn/kcc-bad-interval }]
  - name: "kcc-bad-interval: whole seconds"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/reconcile-interval-in-seconds: "600" } }
    expect: []
  - name: "kcc-merge-gitops: a new object with a list of objects"
    object: *firewall
    write: { user: alice }
    expect: [{ rule: churn/kcc-merge-gitops, contains: [may, absent] }]
  - name: "kcc-merge-gitops: a list of texts"
    object: { <<: *firewall, spec: { sourceRanges: [10.0.0.0/8] } }
    write: { user: alice }
    expect: []
  - name: "kcc-merge-gitops: no GitOps tool"
    object: { <<: *firewall, metadata: { name: web, annotations: { cnrm.cloud.google.com/state-into-spec: merge } } }
    write: { user: alice }
    expect: []
  - name: "kcc-merge-gitops: too late for an object that exists"
    object: *firewall
    oldObject: *firewall
    expect: []
  - name: "no rule: management-conflict-prevention-policy resource"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/management-conflict-prevention-policy: resource } }
    expect: []
  - name: "no rule: management-conflict-prevention-policy none"
    object:
      <<: *topic
      metadata: { name: jobs, annotations: { cnrm.cloud.google.com/management-conflict-prevention-policy: none } }
    expect: []
