cases:
  - name: it matches
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakClient
      metadata: { name: subject }
      spec: { realmSelector: { matchLabels: { team: shop } } }
    objects:
      - { apiVersion: keycloak.org/v1alpha1, kind: KeycloakRealm, metadata: { name: main, labels: { team: shop } } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakClient
      metadata: { name: subject }
      spec: { realmSelector: { matchLabels: { team: shop } } }
    objects:
      - { apiVersion: keycloak.org/v1alpha1, kind: KeycloakRealm, metadata: { name: main, labels: { team: shops } } }
    expect: [{ rule: selector/no-match, severity: deny, path: spec.realmSelector, contains: "team=shops" }]
