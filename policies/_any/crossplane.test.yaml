anchors:
  - &bucket { apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, spec: { forProvider: { region: eu-west-1 } } }
  - &fast { name: logs, annotations: { crossplane.io/poll-interval: 10s } }
cases:
  - name: "xp-fast-poll: 10 seconds"
    object: { <<: *bucket, metadata: *fast }
    expect: [{ rule: churn/xp-fast-poll, severity: warn, contains: 360 times an hour }]
  - name: "xp-fast-poll: a minute"
    object: { <<: *bucket, metadata: { name: logs, annotations: { crossplane.io/poll-interval: 1m } } }
    expect: []
  - name: "xp-fast-poll: a number without a unit is ignored"
    object: { <<: *bucket, metadata: { name: logs, annotations: { crossplane.io/poll-interval: "10" } } }
    expect: []
  - name: "xp-fast-poll: a negative duration is ignored"
    object: { <<: *bucket, metadata: { name: logs, annotations: { crossplane.io/poll-interval: -10s } } }
    expect: []
  - name: "xp-fast-poll: paused"
    object:
      <<: *bucket
      metadata: { name: logs, annotations: { crossplane.io/poll-interval: 10s, crossplane.io/paused: "true" } }
    expect: []
  - name: "xp-fast-poll: no managed resource"
    object: { apiVersion: v1, kind: ConfigMap, metadata: *fast }
    expect: []
  - name: "no rule: a shared external-name"
    object: { <<: *bucket, metadata: { name: logs, annotations: { crossplane.io/external-name: shared } } }
    objects: [{ <<: *bucket, metadata: { name: twin, annotations: { crossplane.io/external-name: shared } } }]
    expect: []
