$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: apps
  kind: Deployment
  managedFields: {}
