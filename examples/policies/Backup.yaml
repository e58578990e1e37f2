$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: example.com
  kind: Backup
  selectors:
    - path: spec.storeSelector
      target: { group: example.com, kind: BackupStore }
      required: true
properties:
  spec:
    required: [schedule]
    properties:
      storeSelector: { $ref: label-selector.schema.json }
