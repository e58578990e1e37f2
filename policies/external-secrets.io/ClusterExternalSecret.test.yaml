anchors:
  - &db { apiVersion: external-secrets.io/v1, kind: ClusterExternalSecret, metadata: { name: db } }
  - &fast { refreshInterval: 10s, data: [{ secretKey: user, remoteRef: { key: db/user } }] }
  - &namespaces
    - { apiVersion: v1, kind: Namespace, metadata: { name: a, labels: { db: "yes" } } }
    - { apiVersion: v1, kind: Namespace, metadata: { name: b, labels: { tier: data } } }
    - { apiVersion: v1, kind: Namespace, metadata: { name: c } }
    - { apiVersion: v1, kind: Namespace, metadata: { name: d } }
cases:
  - name: "eso-fast-refresh: times the matched namespaces"
    object:
      <<: *db
      spec:
        externalSecretSpec: *fast
        namespaces: [c]
        namespaceSelectors: [{ matchLabels: { db: "yes" } }, { matchExpressions: [{ key: tier, operator: Exists }] }]
    objects: *namespaces
    expect: [{ rule: churn/eso-fast-refresh, severity: warn, contains: [3 namespaces, "1,080 reads"] }]
  - name: "eso-fast-refresh: no namespace in sight"
    object: { <<: *db, spec: { externalSecretSpec: *fast, namespaces: [c] } }
    expect: [{ rule: churn/eso-fast-refresh, contains: 360 reads }]
  - name: "eso-fast-refresh: a minute in each namespace"
    object: { <<: *db, spec: { externalSecretSpec: { <<: *fast, refreshInterval: 1m }, namespaces: [a, b, c] } }
    objects: *namespaces
    expect: []
  - name: each selector matches
    object: &selecting
      <<: *db
      spec:
        { namespaceSelector: { matchLabels: { tier: data } }, namespaceSelectors: [{ matchLabels: { tier: data } }] }
    objects: *namespaces
    expect: []
  - name: the target is a letter off
    object: *selecting
    objects: [{ apiVersion: v1, kind: Namespace, metadata: { name: b, labels: { tier: date } } }]
    expect:
      - { rule: selector/no-match, severity: warn, path: spec.namespaceSelector, contains: tier=date }
      - { rule: selector/no-match, severity: warn, path: "spec.namespaceSelectors[0]", contains: tier=date }
  - name: In without values
    object: { <<: *db, spec: { namespaceSelectors: [{ matchExpressions: [{ key: tier, operator: In }] }] } }
    objects: *namespaces
    expect: [{ rule: schema/required, severity: deny }, { rule: selector/unsatisfiable, severity: deny }]
