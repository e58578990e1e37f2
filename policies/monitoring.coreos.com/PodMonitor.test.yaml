cases:
  - name: it matches
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PodMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PodMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects: [{ apiVersion: v1, kind: Pod, metadata: { name: main, labels: { team: shops } } }]
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: "team=shops" }]
  - name: a pod template counts
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PodMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
  - name: a StatefulSet adds labels of its own
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PodMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop, statefulset.kubernetes.io/pod-name: db-0 } } }
    objects:
      - apiVersion: apps/v1
        kind: StatefulSet
        metadata: { name: db }
        spec: { template: { metadata: { labels: { team: shop } } } }
    expect: []
  - name: a workload's own labels do not count
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PodMonitor
      metadata: { name: subject }
      spec: { selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, labels: { team: shop } }
        spec: { template: { metadata: { labels: { app: web } } } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "the Pod template of Deployment web" }]
