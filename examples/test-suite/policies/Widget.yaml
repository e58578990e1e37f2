$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: example.com
  kind: Widget
properties:
  spec:
    required: [owner]
