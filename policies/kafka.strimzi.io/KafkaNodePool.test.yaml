cases:
  - name: it matches
    object:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaNodePool
      metadata: { name: subject, labels: { strimzi.io/cluster: main } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: main } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaNodePool
      metadata: { name: subject, labels: { strimzi.io/cluster: main } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: mian } }]
    expect:
      - { rule: selector/no-match, severity: warn, path: 'metadata.labels["strimzi.io/cluster"]', contains: mian }
  - name: the label is missing
    object: { apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: { name: subject } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: main } }]
    expect: [{ rule: selector/no-match, severity: warn, contains: "is not set" }]
