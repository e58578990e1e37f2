$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: "*"
  kind: "*"
  churn:
    controller: kubernetes-replicator, kubed and Reflector
    kinds: [ConfigMap, Secret]
    gate:
      annotations:
        - replicator.v1.mittwald.de/replicate-to
        - replicator.v1.mittwald.de/replicate-to-matching
        - kubed.appscode.com/sync
    let:
      # kubernetes-replicator does not push an object that pulls. A selector is a list of none or one.
      pushNames: &pushNames >-
        'replicator.v1.mittwald.de/replicate-from' in annotations ? ''
        : annotations[?'replicator.v1.mittwald.de/replicate-to'].orValue('')
      pushSelector: &pushSelector >-
        'replicator.v1.mittwald.de/replicate-from' in annotations ? []
        : fields(object, 'metadata.annotations["replicator.v1.mittwald.de/replicate-to-matching"]')
      kubedSelector: &kubedSelector >-
        fields(object, 'metadata.annotations["kubed.appscode.com/sync"]').map(text, text == 'true' ? '' : text)
      pushes: pushNames != '' || size(pushSelector) > 0
      # Without a template, an ExternalSecret hands its labels and annotations to its Secret.
      generator: object.kind == 'ExternalSecret'
      replicated: "!generator || field(object, 'spec.target.template', null) == null"

      known: { kind: Namespace, ifUnknown: empty }
      home: { kind: Namespace, find: { name: objectNamespace }, ifUnknown: empty }
      homeLabels: "size(home) > 0 ? home[0].labels : {'kubernetes.io/metadata.name': objectNamespace}"
      others: known.filter(n, n.name != objectNamespace)
      pushed: >-
        !pushes ? [] : others.filter(n, nameListMatches(pushNames, n.name) || pushSelector.exists(s, selects(s, n.labels)))
      pushesHome: nameListMatches(pushNames, objectNamespace) || pushSelector.exists(s, selects(s, homeLabels))
      synced: "size(kubedSelector) == 0 ? [] : others.filter(n, selects(kubedSelector[0], n.labels))"
      reflection: >-
        ['allowed', 'auto'].map(step, ['-namespaces', '-namespaces-selector'].map(part,
        annotations[?('reflector.v1.k8s.emberstack.com/reflection-' + step + part)].orValue('')))
      reflected: >-
        ['allowed', 'auto-enabled'].exists(step,
        annotations[?('reflector.v1.k8s.emberstack.com/reflection-' + step)].orValue('').lowerAscii() != 'true') ? []
        : others.filter(n, reflection.all(limit, limit[0] + limit[1] == '' || nameListMatches(limit[0], n.name)
        || limit[1] != '' && selects(limit[1], n.labels)))
      copies: size(pushed) + size(synced) + size(reflected)

      namesakes:
        kind: same
        metadataOnly: true
        let: { pushNames: *pushNames, pushSelector: *pushSelector, kubedSelector: *kubedSelector }
        where: pushNames != '' || size(pushSelector) + size(kubedSelector) > 0
        key: objectName
        keep: { pushNames: pushNames, pushSelector: pushSelector, kubedSelector: kubedSelector }
        find: { key: objectName, limit: 10 }
      theirHomes: { kind: Namespace, find: { name: "namesakes.map(other, other.inNamespace)" }, ifUnknown: empty }
      mutual: >-
        namesakes.filter(other, [(theirHomes.filter(n, n.name == other.inNamespace).map(n, n.labels)
        + [{'kubernetes.io/metadata.name': other.inNamespace}])[0]].exists(theirs,
        (nameListMatches(pushNames, other.inNamespace) || pushSelector.exists(s, selects(s, theirs)))
        && (nameListMatches(other.pushNames, objectNamespace) || other.pushSelector.exists(s, selects(s, homeLabels)))
        || kubedSelector.exists(s, selects(s, theirs)) && other.kubedSelector.exists(s, selects(s, homeLabels))))
      overlapping: >-
        namesakes.filter(other, pushed.exists(n, n.name != other.inNamespace
        && (nameListMatches(other.pushNames, n.name) || other.pushSelector.exists(s, selects(s, n.labels)))))

      # An owner reference does not give its owner's scope, so only kinds known to be namespaced count.
      owners: fields(object, 'metadata.ownerReferences[].kind')
      ownedLocally: >-
        generator ? field(object, 'spec.target.creationPolicy', 'Owner') == 'Owner'
        : size(owners) > 0 && owners.all(kind, kind in ['Certificate', 'ConfigMap', 'CronJob', 'DaemonSet', 'Deployment',
        'Elasticsearch', 'ExternalSecret', 'Job', 'Kafka', 'KafkaUser', 'OnePasswordItem', 'Pod', 'SealedSecret', 'Secret',
        'Service', 'ServiceAccount', 'SopsSecret', 'StatefulSet', 'VaultDynamicSecret', 'VaultStaticSecret'])

      pullsFrom: annotations[?'replicator.v1.mittwald.de/replicate-from'].orValue('')
      pulledFrom: field(oldObject, 'metadata.annotations["replicator.v1.mittwald.de/replicate-from"]', '')
      oldSource:
        kind: same
        metadataOnly: true
        where: goBool(annotations[?'replicator.v1.mittwald.de/replication-allowed'].orValue(''), false)
        key: objectNamespace + '/' + objectName
        find: { key: pulledFrom }
      replicators:
        kind: Deployment.apps
        let:
          images: fields(object, 'spec.template.spec.containers[].image').filter(i, i.contains('kubernetes-replicator'))
        where: size(images) > 0
        keep: { version: "imageVersion(images[0])" }
        find: { limit: 20 }
        ifUnknown: empty

      instance: labels[?'argocd.argoproj.io/instance'].orValue(labels[?'app.kubernetes.io/instance'].orValue(''))
      pruners:
        kind: Application.argoproj.io
        where: field(object, 'spec.syncPolicy.automated.prune', false) && field(object, 'spec.syncPolicy.automated.enabled', true)
        key: objectName
        find: { key: "instance == '' ? [] : [instance]", limit: 1 }
      pushesLabels: pushes && !('replicator.v1.mittwald.de/strip-labels' in annotations)
    rules:
      - id: repl-mutual-push
        impact: loop
        when: size(namesakes) > 0 && (size(mutual) > 0 || size(overlapping) > 0)
        message:
          - when: size(mutual) > 0
            text: >-
              This {{ object.kind }} and its namesake ({{ mutual[0].ref }}) are each replicated over the other. Every write
              provokes the reverse write, without end, even with equal data.
          - text: >-
              This {{ object.kind }} and its namesake ({{ overlapping[0].ref }}) are pushed into the same namespace: 4
              writes an hour, as that copy flips between them at each resync.
        fix: Keep the replication annotation on one source only.
        about:
          mechanism: >-
            Two sources with one name each target the other's namespace. Each copy stamps a new source version and so
            provokes the reverse copy. Where they only share a third namespace, kubernetes-replicator flips that copy at
            each 30-minute resync.
          fix: Keep one source.
          quiet: Disjoint targets; a source that matches its own namespace; Reflector.
          source: config-syncer/config-syncer#354 and mittwald/kubernetes-replicator@f535dd9 replicate/common/generic-replicator.go
      - id: repl-kubed-plus-push
        impact: loop
        kinds: &withGenerators [ConfigMap, Secret, ExternalSecret.external-secrets.io]
        when: >-
          replicated && pushes && size(kubedSelector) > 0
          && size(pushed.filter(n, selects(kubedSelector[0], n.labels))) + (pushesHome ? 1 : 0) >= 2
        message: >-
          kubed copies the replicate-to annotation along with the data, so each copy becomes a kubernetes-replicator source
          and they overwrite each other without end.
        fix: Use one replicator, by removing kubed.appscode.com/sync or replicator.v1.mittwald.de/replicate-to.
        about:
          mechanism: >-
            kubed copies other tools' annotations. With kubernetes-replicator's push annotation on the source, its copies
            are sources too, and loop as in `repl-mutual-push`.
          fix: Use one replicator.
          quiet: Push targets that hold fewer than two of the source and its copies; kubernetes-replicator with Reflector.
          source: config-syncer/config-syncer@bded51e7 pkg/syncer
      - id: repl-repoint
        impact: loop
        gate:
          changed: ['metadata.annotations["replicator.v1.mittwald.de/replicate-from"]']
        when: >-
          pullsFrom.contains('/') && size(oldSource) > 0
          && (size(replicators) == 0 || replicators.exists(r, !versionIn(r.version, '<2.11.0')))
        message: >-
          kubernetes-replicator keeps the old replicate-from in memory: {{ pulledFrom }} and {{ pullsFrom }} will overwrite
          this {{ object.kind }} in turn without end, unless their data is equal.
        fix: Restart kubernetes-replicator after this change.
        about:
          mechanism: >-
            From 2.11.0, kubernetes-replicator remembers a target's first source after `replicate-from` changes, and copies
            from both. Lookups never read data, so the rule also warns when the two hold the same.
          fix: Restart the replicator.
          quiet: A new object; an old source that is gone; a replicator before 2.11.0.
          source: mittwald/kubernetes-replicator#409
      - id: repl-keep-owner
        kinds: *withGenerators
        when: >-
          replicated && pushes && annotations[?'replicator.v1.mittwald.de/keep-owner-references'].orValue('') == 'true'
          && ownedLocally && (isFile || size(pushed) > 0)
        path: metadata.annotations["replicator.v1.mittwald.de/keep-owner-references"]
        message:
          - when: size(pushed) > 0
            text: >-
              keep-owner-references costs about {{ 2 * size(pushed) }} creates an hour: each copy gets an owner that its
              namespace lacks, so Kubernetes deletes it and the replicator pushes it again.
          - text: >-
              keep-owner-references costs 2 creates an hour per namespace: each copy gets an owner that its namespace
              lacks, so Kubernetes deletes it and the replicator pushes it again.
        fix: Remove replicator.v1.mittwald.de/keep-owner-references.
        about:
          mechanism: >-
            A copy that keeps a namespaced owner is garbage-collected, and comes back at each 30-minute resync. The rule
            knows the common owners, such as ExternalSecret, SealedSecret, Certificate and the workloads.
          fix: Remove the annotation.
          quiet: No owner; an owner that is cluster-scoped, or of a kind that the rule does not know.
          source: mittwald/kubernetes-replicator@f535dd9 README.md
      - id: argo-label-copy
        kinds: *withGenerators
        # Argo CD puts a tracking-id on the source unless it tracks by label alone.
        when: >-
          replicated && (pushesLabels || size(kubedSelector) > 0) && !('argocd.argoproj.io/tracking-id' in annotations)
          && size(pruners) > 0 && (isFile || size(synced) > 0 || pushesLabels && size(pushed) > 0)
        message: >-
          Replicated copies keep the instance label of Application {{ instance }}. Tracking by label, Argo CD prunes them,
          and they return at the next push.
        fix:
          - when: size(kubedSelector) > 0
            text: Switch Argo CD to annotation tracking.
          - text: Add the annotation replicator.v1.mittwald.de/strip-labels, or switch Argo CD to annotation tracking.
        about:
          mechanism: >-
            kubernetes-replicator and kubed copy labels. Argo CD with label tracking, the default before 3.0, takes the
            copies for objects that have left Git, and prunes them.
          fix: Use annotation tracking, or kubernetes-replicator's `strip-labels`.
          quiet: Reflector; a source with a tracking ID; an Application that does not prune.
          source: mittwald/kubernetes-replicator#151
      - id: repl-fanout
        gate:
          annotations:
            - replicator.v1.mittwald.de/replicate-to
            - replicator.v1.mittwald.de/replicate-to-matching
            - kubed.appscode.com/sync
            - reflector.v1.k8s.emberstack.com/reflection-auto-enabled
        countWrites: true
        when: recentWrites >= 10.0 && recentWrites * double(copies) >= 1000.0
        message: >-
          This {{ object.kind }} changed {{ recentWrites }} times within an hour and each change is copied to {{ copies }}
          namespaces: at least {{ recentWrites * double(copies) }} writes.
        fix: Narrow the target namespaces, or stop what rewrites the source. Edits to metadata count too.
        about:
          mechanism: >-
            Each change to a source, even to its metadata, is one write in each target namespace. The rule warns once it
            has seen 10 changes within an hour that together cost 1,000 writes.
          fix: Narrow the targets.
          quiet: A stable source, even one copied to every namespace.
          source: emberstack/kubernetes-reflector@d110601 and mittwald/kubernetes-replicator@f535dd9
