$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: batch
  kind: CronJob
  managedFields: {}
