cases:
  - name: each selector matches
    object:
      apiVersion: external-secrets.io/v1alpha1
      kind: PushSecret
      metadata: { name: subject }
      spec:
        secretStoreRefs: [{ labelSelector: { matchLabels: { team: shop } } }]
        selector: { secret: { selector: { matchLabels: { team: shop } } } }
    objects:
      - { apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: { name: main, labels: { team: shop } } }
      - { apiVersion: v1, kind: Secret, metadata: { name: main, labels: { team: shop } } }
    expect: []
  - name: each target is a letter off
    object:
      apiVersion: external-secrets.io/v1alpha1
      kind: PushSecret
      metadata: { name: subject }
      spec:
        secretStoreRefs: [{ labelSelector: { matchLabels: { team: shop } } }]
        selector: { secret: { selector: { matchLabels: { team: shop } } } }
    objects:
      - { apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: { name: main, labels: { team: shops } } }
      - { apiVersion: v1, kind: Secret, metadata: { name: main, labels: { team: shops } } }
    expect:
      - rule: selector/no-match
        severity: deny
        path: spec.secretStoreRefs[0].labelSelector
        contains: team=shops
      - { rule: selector/no-match, severity: warn, path: spec.selector.secret.selector, contains: "team=shops" }
  - name: a ClusterSecretStore has no namespace
    object:
      apiVersion: external-secrets.io/v1alpha1
      kind: PushSecret
      metadata: { name: subject }
      spec: { secretStoreRefs: [{ kind: ClusterSecretStore, labelSelector: { matchLabels: { team: shop } } }] }
    objects:
      - apiVersion: external-secrets.io/v1
        kind: ClusterSecretStore
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: beside a named store the selector only warns
    object:
      apiVersion: external-secrets.io/v1alpha1
      kind: PushSecret
      metadata: { name: subject }
      spec: { secretStoreRefs: [{ name: main }, { labelSelector: { matchLabels: { team: shop } } }] }
    expect: [{ rule: selector/no-match, severity: warn }]
  - name: the Secret's name beats its selector
    object:
      apiVersion: external-secrets.io/v1alpha1
      kind: PushSecret
      metadata: { name: subject }
      spec: { selector: { secret: { name: token, selector: { matchLabels: { team: shop } } } } }
    expect: []
