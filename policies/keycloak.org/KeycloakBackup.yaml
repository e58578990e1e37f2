$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: keycloak.org
  kind: KeycloakBackup
  source: keycloak/keycloak-operator@4b9abfb pkg/common, pkg/controller
  selectors:
    - path: spec.instanceSelector
      target: { group: keycloak.org, kind: Keycloak }
      dialect: matchLabelsOnly
      required: true
      allNamespaces: true
properties:
  spec:
    properties:
      instanceSelector: { properties: { matchLabels: { $ref: "label-selector.schema.json#/$defs/map" } } }
