$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: "*.cnrm.cloud.google.com"
  kind: "*"
  churn:
    controller: Config Connector
    gate:
      annotations: [cnrm.cloud.google.com/reconcile-interval-in-seconds]
    let:
      interval: annotations['cnrm.cloud.google.com/reconcile-interval-in-seconds']
      seconds: goInt(interval, -1)
      fromGit: >-
        ['kustomize.toolkit.fluxcd.io/name', 'argocd.argoproj.io/instance'].exists(key, key in labels)
        || 'argocd.argoproj.io/tracking-id' in annotations
        || annotations[?'configmanagement.gke.io/managed'].orValue('') == 'enabled'
        || write.fieldManager in ['kustomize-controller', 'argocd-controller']
    rules:
      - id: kcc-fast-interval
        when: seconds > 0 && seconds < 60
        message: >-
          reconcile-interval-in-seconds "{{ seconds }}" makes Config Connector read the cloud API about
          {{ 3600.0 / double(seconds) }} times an hour for this object. The usual default is 6.
        fix: Remove the annotation, or set it to "600" or more.
        about:
          mechanism: >-
            `cnrm.cloud.google.com/reconcile-interval-in-seconds` has no floor. An interval of N seconds costs 3600/N
            reconciles an hour, and each reads the cloud API. The rule warns below 60.
          fix: Remove the annotation, or raise it.
          quiet: '"60"; "0", which turns polling off.'
          source: GoogleCloudPlatform/k8s-config-connector@cdb85ecf17 pkg/controller/jitter/jitter.go
      - id: kcc-bad-interval
        impact: loop
        when: seconds < 0 || seconds > 2147483647
        message: >-
          Config Connector cannot parse reconcile-interval-in-seconds "{{ interval }}": about 30 failed reconciles an
          hour, and drift is no longer corrected.
        fix: Write a whole number of seconds, such as "600".
        about:
          mechanism: >-
            A value that is negative or no 32-bit integer, such as "10m" or "1.5", fails each reconcile. Retries settle
            at about 30 an hour, and drift correction stops.
          fix: Write whole seconds.
          quiet: '"600".'
          source: GoogleCloudPlatform/k8s-config-connector@cdb85ecf17 pkg/controller/resourceactuation
      - id: kcc-merge-gitops
        impact: notice
        gate:
          annotations: [{ key: cnrm.cloud.google.com/state-into-spec, contains: merge }]
        # The annotation is immutable, so a warning helps only before the object exists.
        when: >-
          (write.operation == 'CREATE' || isFile) && annotations['cnrm.cloud.google.com/state-into-spec'] == 'merge' && fromGit
          && listsIn(field(object, 'spec', {})).exists(items, items.exists(item, type(item) == map))
        message: >-
          With state-into-spec "merge", Config Connector may write cloud defaults into this spec's lists, which GitOps
          strips again at each sync.
        fix: Set cnrm.cloud.google.com/state-into-spec to "absent" now, since it cannot be changed later.
        about:
          mechanism: >-
            `state-into-spec: merge` writes the cloud's defaults into the spec. Inside a list of objects a GitOps tool
            sees them as drift and removes them. Whether it happens depends on the kind.
          fix: Use `absent`, the default since 1.123.
          quiet: No list of objects in the spec; no GitOps tool; an object that already exists.
          source: https://cloud.google.com/config-connector/docs/concepts/ignore-unspecified-fields
