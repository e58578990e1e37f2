$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  Wherever Pods are the target, a template counts too: its Pods may not exist yet, or it may be scaled to zero.
x-kubevet:
  group: "*"
  kind: "*"
  standIns:
    - for: { group: "", kind: Pod }
      group: apps
      kind: Deployment
      labels: spec.template.metadata.labels
      ignoreKeys: [pod-template-hash]
    - for: { group: "", kind: Pod }
      group: apps
      kind: StatefulSet
      labels: spec.template.metadata.labels
      ignoreKeys: [controller-revision-hash, statefulset.kubernetes.io/pod-name, apps.kubernetes.io/pod-index]
    - for: { group: "", kind: Pod }
      group: apps
      kind: DaemonSet
      labels: spec.template.metadata.labels
      ignoreKeys: [controller-revision-hash, pod-template-generation]
    - for: { group: "", kind: Pod }
      group: apps
      kind: ReplicaSet
      labels: spec.template.metadata.labels
      unlessLabel: pod-template-hash
    - for: { group: "", kind: Pod }
      group: ""
      kind: ReplicationController
      labels: spec.template.metadata.labels
    - for: { group: "", kind: Pod }
      group: batch
      kind: Job
      labels: spec.template.metadata.labels
      ignoreKeys: [job-name, controller-uid, "batch.kubernetes.io/*"]
    - for: { group: "", kind: Pod }
      group: batch
      kind: CronJob
      labels: spec.jobTemplate.spec.template.metadata.labels
      ignoreKeys: [job-name, controller-uid, "batch.kubernetes.io/*"]
    - for: { group: "", kind: Pod }
      group: argoproj.io
      kind: Rollout
      labels: spec.template.metadata.labels
      ignoreKeys: [rollouts-pod-template-hash]
    - for: { group: "", kind: Pod }
      group: monitoring.coreos.com
      kind: Prometheus
      labels: spec.podMetadata.labels
      ignoreKeys:
        - controller-revision-hash
        - statefulset.kubernetes.io/pod-name
        - apps.kubernetes.io/pod-index
        - app.kubernetes.io/version
        - operator.prometheus.io/*
      extraLabels:
        app.kubernetes.io/name: "'prometheus'"
        app.kubernetes.io/managed-by: "'prometheus-operator'"
        app.kubernetes.io/instance: object.metadata.name
        prometheus: object.metadata.name
    - for: { group: "", kind: Pod }
      group: monitoring.coreos.com
      kind: PrometheusAgent
      labels: spec.podMetadata.labels
      ignoreKeys:
        - controller-revision-hash
        - statefulset.kubernetes.io/pod-name
        - apps.kubernetes.io/pod-index
        - app.kubernetes.io/version
        - operator.prometheus.io/*
      extraLabels:
        app.kubernetes.io/name: "'prometheus-agent'"
        app.kubernetes.io/managed-by: "'prometheus-operator'"
        app.kubernetes.io/instance: object.metadata.name
    - for: { group: "", kind: Pod }
      group: monitoring.coreos.com
      kind: Alertmanager
      labels: spec.podMetadata.labels
      ignoreKeys:
        - controller-revision-hash
        - statefulset.kubernetes.io/pod-name
        - apps.kubernetes.io/pod-index
        - app.kubernetes.io/version
        - operator.prometheus.io/*
      extraLabels:
        app.kubernetes.io/name: "'alertmanager'"
        app.kubernetes.io/managed-by: "'prometheus-operator'"
        app.kubernetes.io/instance: object.metadata.name
        alertmanager: object.metadata.name
    - for: { group: "", kind: Pod }
      group: monitoring.coreos.com
      kind: ThanosRuler
      labels: spec.podMetadata.labels
      ignoreKeys:
        - controller-revision-hash
        - statefulset.kubernetes.io/pod-name
        - apps.kubernetes.io/pod-index
        - app.kubernetes.io/version
        - operator.prometheus.io/*
      extraLabels:
        app.kubernetes.io/name: "'thanos-ruler'"
        app.kubernetes.io/managed-by: "'prometheus-operator'"
        app.kubernetes.io/instance: object.metadata.name
        thanos-ruler: object.metadata.name
