anchors:
  - &pod { containers: [{ name: web, envFrom: [{ secretRef: { name: token } }] }] }
  - &web { apiVersion: apps/v1, kind: Deployment, spec: { template: { spec: *pod } } }
  - &auto { reloader.stakater.com/auto: "true" }
  - &reloading { <<: *web, metadata: { name: web, annotations: *auto } }
  - &searching { <<: *web, metadata: { name: web, annotations: { reloader.stakater.com/search: "true" } } }
  - &generator { refreshInterval: 5m, dataFrom: [{ sourceRef: { generatorRef: { kind: Password, name: p } } }] }
  - &token { apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: { name: token }, spec: *generator }
cases:
  - name: "reloader-volatile: a generator"
    object: *reloading
    objects: [*token]
    expect: [{ rule: churn/reloader-volatile, severity: warn, contains: [12 times an hour, ExternalSecret token] }]
  - name: "reloader-volatile: a salted hash in a template"
    object: *reloading
    objects:
      [{ <<: *token, spec: { refreshInterval: 1m, target: { template: { data: { h: "{{ .password | bcrypt }}" } } } } }]
    expect: [{ rule: churn/reloader-volatile, contains: 60 times an hour }]
  - name: "reloader-volatile: the time in a template"
    object: *reloading
    objects: [{ <<: *token, spec: { refreshInterval: 1m, target: { template: { data: { at: "{{now}}" } } } } }]
    expect: [{ rule: churn/reloader-volatile }]
  - name: "reloader-volatile: the day in a template, and a key named now"
    object: *reloading
    objects:
      - <<: *token
        spec:
          {
            refreshInterval: 1m,
            target: { template: { data: { a: '{{ now | date "2006-01-02" }}', b: "{{ .now }}" } } },
          }
    expect: []
  - name: "reloader-volatile: a fast refresh of stable data"
    object: *reloading
    objects: [{ <<: *token, spec: { refreshInterval: 1m, data: [{ secretKey: a, remoteRef: { key: a } }] } }]
    expect: []
  - name: "reloader-volatile: an hourly generator"
    object: *reloading
    objects: [{ <<: *token, spec: { <<: *generator, refreshInterval: 1h } }]
    expect: []
  - name: "reloader-volatile: a Secret that the workload does not use"
    object: *reloading
    objects: [{ <<: *token, metadata: { name: unused } }]
    expect: []
  - name: "reloader-volatile: the Secret is ignored"
    object: *reloading
    objects: [{ <<: *token, metadata: { name: token, annotations: { reloader.stakater.com/ignore: "true" } } }]
    expect: []
  - name: "reloader-volatile: the Secret is excluded"
    object:
      {
        <<: *web,
        metadata: { name: web, annotations: { <<: *auto, secrets.exclude.reloader.stakater.com/reload: token } },
      }
    objects: [*token]
    expect: []
  - name: "reloader-volatile: named by a pattern"
    object: { <<: *web, metadata: { name: web, annotations: { secret.reloader.stakater.com/reload: "tls, tok.*" } } }
    objects: [*token]
    expect: [{ rule: churn/reloader-volatile }]
  - name: "reloader-volatile: annotated on the pod template"
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec: { template: { metadata: { annotations: *auto }, spec: *pod } }
    objects: [*token]
    expect: [{ rule: churn/reloader-volatile, contains: this StatefulSet }]
  - name: "reloader-volatile: search with match"
    object: *searching
    objects: [{ <<: *token, metadata: { name: token, annotations: { reloader.stakater.com/match: "true" } } }]
    expect: [{ rule: churn/reloader-volatile }]
  - name: "reloader-volatile: search without match"
    object: *searching
    objects: [*token]
    expect: []
