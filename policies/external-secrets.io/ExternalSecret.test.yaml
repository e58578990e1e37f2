anchors:
  - &db { apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: { name: db } }
  - &other { <<: *db, metadata: { name: other } }
  - &user { secretKey: user, remoteRef: { key: db/user } }
  - &password { secretKey: password, remoteRef: { key: db/password } }
  - &old-password { secretKey: password, remoteRef: { key: legacy/password } }
  - &merge { name: shared, creationPolicy: Merge }
  - &merging { <<: *db, spec: { target: *merge, data: [*password] } }
cases:
  - name: "eso-fast-refresh: 10 seconds, three entries"
    object: { <<: *db, spec: { refreshInterval: 10s, data: [*user, *password], dataFrom: [{ extract: { key: db } }] } }
    expect: [{ rule: churn/eso-fast-refresh, severity: warn, path: spec.refreshInterval, contains: "1,080 reads" }]
  - name: "eso-fast-refresh: a minute"
    object: { <<: *db, spec: { refreshInterval: 1m, data: [*user] } }
    expect: []
  - name: "eso-fast-refresh: 0 reads once"
    object: { <<: *db, spec: { refreshInterval: "0", data: [*user] } }
    expect: []
  - name: "eso-fast-refresh: OnChange"
    object: { <<: *db, spec: { refreshInterval: 10s, refreshPolicy: OnChange, data: [*user] } }
    expect: []
  - name: "eso-fast-refresh: CreatedOnce"
    object: { <<: *db, spec: { refreshInterval: 10s, refreshPolicy: CreatedOnce, data: [*user] } }
    expect: []
  - name: "eso-shared-target: one key from two sources"
    object: *merging
    objects: [{ <<: *other, spec: { refreshInterval: 5m, target: *merge, data: [*user, *old-password] } }]
    expect:
      [{ rule: churn/eso-shared-target, contains: [Key password of Secret shared, and other fill, 13 writes an hour] }]
  - name: "eso-shared-target: one key from a template"
    object: *merging
    objects:
      [{ <<: *other, spec: { target: { <<: *merge, template: { data: { password: "{{ .user }}" } } }, data: [*user] } }]
    expect: [{ rule: churn/eso-shared-target }]
  - name: "eso-shared-target: a template that writes other keys"
    object: *merging
    objects:
      - {
          <<: *other,
          spec: { target: { <<: *merge, template: { data: { url: "{{ .password }}" } } }, data: [*old-password] },
        }
    expect: []
  - name: "eso-shared-target: disjoint keys"
    object: *merging
    objects: [{ <<: *other, spec: { target: *merge, data: [*user] } }]
    expect: []
  - name: "eso-shared-target: the same source"
    object: *merging
    objects: [{ <<: *other, spec: { target: *merge, data: [*password] } }]
    expect: []
  - name: "eso-shared-target: one is the Owner"
    object: *merging
    objects: [{ <<: *other, spec: { target: { name: shared }, data: [*old-password] } }]
    expect: []
  - name: "eso-shared-target: another namespace"
    object: *merging
    objects: [{ <<: *db, metadata: { name: db, namespace: other }, spec: { target: *merge, data: [*old-password] } }]
    expect: []
  - name: "no rule: force-sync"
    object:
      <<: *db
      metadata: { name: db, annotations: { force-sync: "1700000000", external-secrets.io/force-sync: "true" } }
      spec: { refreshInterval: 1h, data: [*user] }
    expect: []
