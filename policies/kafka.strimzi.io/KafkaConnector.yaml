$schema: https://json-schema.org/draft/2020-12/schema
description: The label holds the name of a KafkaConnect.
x-kubevet:
  group: kafka.strimzi.io
  kind: KafkaConnector
  source: strimzi/strimzi-kafka-operator@8541da1 ModelUtils.java and the assembly operators
  selectors:
    - path: metadata.labels["strimzi.io/cluster"]
      shape: name
      target: { group: kafka.strimzi.io, kind: KafkaConnect }
      warnIfAbsent: true
