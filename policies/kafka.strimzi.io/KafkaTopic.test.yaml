cases:
  - name: it matches
    object:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata: { name: subject, labels: { strimzi.io/cluster: main } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: main } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata: { name: subject, labels: { strimzi.io/cluster: main } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: mian } }]
    expect:
      - { rule: selector/no-match, severity: warn, path: 'metadata.labels["strimzi.io/cluster"]', contains: mian }
  - name: the label is missing
    object: { apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, metadata: { name: subject } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: main } }]
    expect: [{ rule: selector/no-match, severity: warn, contains: "is not set" }]
  - name: a Kafka elsewhere watches this namespace
    object:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata: { name: subject, labels: { strimzi.io/cluster: main } }
    objects:
      - apiVersion: kafka.strimzi.io/v1
        kind: Kafka
        metadata: { name: main, namespace: kafka }
        spec: { entityOperator: { topicOperator: { watchedNamespace: default } } }
    expect: []
  - name: a Kafka elsewhere does not
    object:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata: { name: subject, labels: { strimzi.io/cluster: main } }
    objects: [{ apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: { name: main, namespace: kafka } }]
    expect: [{ rule: selector/no-match, severity: warn, contains: "is in namespace kafka" }]
