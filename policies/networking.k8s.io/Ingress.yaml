$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: networking.k8s.io
  kind: Ingress
  managedFields: {}
