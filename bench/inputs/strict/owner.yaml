$schema: https://json-schema.org/draft/2020-12/schema
description: A rule that no object in the benchmark meets.
x-kubevet: { group: "*", kind: "*" }
properties:
  metadata:
    properties:
      labels: { required: [owner] }
