$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: ""
  kind: ConfigMap
  managedFields: {}
