cases:
  - name: it matches
    object:
      apiVersion: addons.cluster.x-k8s.io/v1beta2
      kind: ClusterResourceSet
      metadata: { name: subject }
      spec: { clusterSelector: { matchLabels: { team: shop } } }
    objects:
      - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: { name: main, labels: { team: shop } } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: addons.cluster.x-k8s.io/v1beta2
      kind: ClusterResourceSet
      metadata: { name: subject }
      spec: { clusterSelector: { matchLabels: { team: shop } } }
    objects:
      - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: { name: main, labels: { team: shops } } }
    expect: [{ rule: selector/no-match, severity: warn, path: spec.clusterSelector, contains: "team=shops" }]
