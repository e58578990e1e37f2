$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: external-secrets.io
  kind: PushSecret
  source: external-secrets/external-secrets@cc5bfbc pkg/controllers/pushsecret
  selectors:
    - path: spec.secretStoreRefs[].labelSelector
      target: { group: external-secrets.io, kind: SecretStore }
      when: has(self.labelSelector) && self.?kind.orValue('SecretStore') == 'SecretStore'
      required: object.spec.secretStoreRefs.all(ref, has(ref.labelSelector))
      anyOf: stores
    - path: spec.secretStoreRefs[].labelSelector
      target: { group: external-secrets.io, kind: ClusterSecretStore }
      when: has(self.labelSelector) && self.?kind.orValue('SecretStore') == 'ClusterSecretStore'
      required: object.spec.secretStoreRefs.all(ref, has(ref.labelSelector))
      anyOf: stores
    - path: spec.selector.secret.selector
      target: { group: "", kind: Secret }
      when: self.?name.orValue('') == ''
properties:
  spec:
    properties:
      secretStoreRefs: { items: { properties: { labelSelector: { $ref: label-selector.schema.json } } } }
      selector: { properties: { secret: { properties: { selector: { $ref: label-selector.schema.json } } } } }
