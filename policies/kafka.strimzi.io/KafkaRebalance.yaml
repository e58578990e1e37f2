$schema: https://json-schema.org/draft/2020-12/schema
description: The label holds the name of a Kafka. A template for automatic rebalancing needs none.
x-kubevet:
  group: kafka.strimzi.io
  kind: KafkaRebalance
  source: strimzi/strimzi-kafka-operator@8541da1 ModelUtils.java and the assembly operators
  selectors:
    - path: metadata.labels["strimzi.io/cluster"]
      shape: name
      target: { group: kafka.strimzi.io, kind: Kafka }
      when: object.metadata.?annotations[?'strimzi.io/rebalance-template'].orValue('').lowerAscii() != 'true'
      warnIfAbsent: true
