cases:
  - name: it matches
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakBackup
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: keycloak.org/v1alpha1, kind: Keycloak, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakBackup
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: keycloak.org/v1alpha1, kind: Keycloak, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: deny, path: spec.instanceSelector, contains: "team=shops" }]
