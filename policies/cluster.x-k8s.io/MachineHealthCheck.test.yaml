cases:
  - name: it matches
    object:
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineHealthCheck
      metadata: { name: subject }
      spec: { clusterName: east, selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata: { name: main, labels: { team: shop, cluster.x-k8s.io/cluster-name: east } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineHealthCheck
      metadata: { name: subject }
      spec: { clusterName: east, selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata: { name: main, labels: { team: shops, cluster.x-k8s.io/cluster-name: east } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.selector, contains: "team=shops" }]
  - name: another cluster's Machine does not count
    object:
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineHealthCheck
      metadata: { name: subject }
      spec: { clusterName: east, selector: { matchLabels: { team: shop } } }
    objects:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata: { name: main, labels: { team: shop, cluster.x-k8s.io/cluster-name: west } }
    expect: [{ rule: selector/no-match, severity: warn, contains: "cluster-name=west" }]
