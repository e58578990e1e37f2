$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: keycloak.org
  kind: KeycloakClient
  source: keycloak/keycloak-operator@4b9abfb pkg/common, pkg/controller
  selectors:
    - path: spec.realmSelector
      target: { group: keycloak.org, kind: KeycloakRealm }
      dialect: matchLabelsOnly
      required: true
      allNamespaces: true
properties:
  spec:
    properties:
      realmSelector: { properties: { matchLabels: { $ref: "label-selector.schema.json#/$defs/map" } } }
