cases:
  - name: it matches
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakRealm
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: keycloak.org/v1alpha1, kind: Keycloak, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakRealm
      metadata: { name: subject }
      spec: { instanceSelector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: keycloak.org/v1alpha1, kind: Keycloak, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: deny, path: spec.instanceSelector, contains: "team=shops" }]
  - name: without a selector the operator ignores it
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakRealm
      metadata: { name: subject }
      spec: { realm: { id: shop } }
    expect: [{ rule: selector/no-match, severity: deny, contains: "is not set" }]
  - name: an unmanaged realm needs no instance
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakRealm
      metadata: { name: subject }
      spec: { unmanaged: true }
    expect: []
  - name: matchExpressions are ignored
    object:
      apiVersion: keycloak.org/v1alpha1
      kind: KeycloakRealm
      metadata: { name: subject }
      spec: { instanceSelector: { matchExpressions: [{ key: team, operator: Exists }] } }
    objects: [{ apiVersion: keycloak.org/v1alpha1, kind: Keycloak, metadata: { name: main, namespace: other } }]
    expect: []
