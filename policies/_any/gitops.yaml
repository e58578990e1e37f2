$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: "*"
  kind: "*"
  churn:
    controller: Argo CD and Flux
    let:
      fluxOwner: >-
        'kustomize.toolkit.fluxcd.io/name' in labels ? labels[?'kustomize.toolkit.fluxcd.io/namespace'].orValue('')
        + '/' + labels['kustomize.toolkit.fluxcd.io/name'] : ''
      kustomizations: &kustomizations
        kind: Kustomization.kustomize.toolkit.fluxcd.io
        key: objectNamespace + '/' + objectName
        keep:
          seconds: goSeconds(field(object, 'spec.interval', ''), 0.0)
          suspended: field(object, 'spec.suspend', false)
          ignoring: >-
            fields(object, 'spec.ignore[]').filter(rule, fields(rule, 'paths[]').exists(p, p in ['/spec', '/spec/replicas']))
            .map(rule, {'kind': field(rule, 'target.kind', '.*'), 'name': field(rule, 'target.name', '.*')})
        find: { key: "fluxOwner == '' ? [] : [fluxOwner]" }
        ifUnknown: empty
      bothKustomizations: { <<: *kustomizations, find: { key: "[owner, previousOwner]" } }

      trackingId: annotations[?'argocd.argoproj.io/tracking-id'].orValue('')
      # Controllers copy annotations to what they create. Argo CD ignores an ID that names another object.
      trackedBy: >-
        trackingId.contains('/' + object.kind + ':')
        && trackingId.endsWith((objectNamespace == '' ? '' : ':' + objectNamespace) + '/' + objectName)
        ? trackingId.split(':', 2)[0] : ''
      argoOwner: >-
        trackingId != '' ? trackedBy
        : labels[?'argocd.argoproj.io/instance'].orValue(labels[?'app.kubernetes.io/instance'].orValue(''))
      # An Application outside Argo CD's own namespace is written as <namespace>_<name>.
      argoName: argoOwner.split('_', 3)
      namesakes:
        kind: Application.argoproj.io
        key: objectName
        keep:
          selfHeal: >-
            field(object, 'spec.syncPolicy.automated.selfHeal', false) && field(object, 'spec.syncPolicy.automated.enabled', true)
          ignoring: >-
            fields(object, 'spec.ignoreDifferences[]').filter(rule, size(fields(rule, 'managedFieldsManagers[]')) > 0
            || fields(rule, 'jsonPointers[]').exists(p, p in ['/spec', '/spec/replicas'])
            || fields(rule, 'jqPathExpressions[]').exists(p, string(p).contains('replicas')))
            .map(rule, {'kind': field(rule, 'kind', '*'), 'name': field(rule, 'name', '')})
        find: { key: "argoOwner == '' ? [] : [argoName[size(argoName) - 1]]", limit: 50 }
        ifUnknown: empty
      applications: namesakes.filter(app, size(argoName) == 1 || app.inNamespace == argoName[0])
      selfHealing: size(applications) > 0 && applications.all(app, app.selfHeal)

      # What Git holds shows in the fields that the GitOps tool applied, or in the last-applied annotation.
      gitFields: >-
        fields(object, 'metadata.managedFields[]').filter(entry, field(entry, 'operation', '') == 'Apply'
        && field(entry, 'manager', '') in ['argocd-controller', 'kustomize-controller'])
      lastApplied: parseJson(annotations[?'kubectl.kubernetes.io/last-applied-configuration'].orValue(''))
      byArgo: write.fieldManager == 'argocd-controller' || write.user.endsWith(':argocd-application-controller')
      byFlux: write.fieldManager == 'kustomize-controller' || write.user.endsWith(':kustomize-controller')
      replicas: field(object, 'spec.replicas', -1)
      resets: oldObject != null && field(oldObject, 'spec.replicas', -1) != replicas
      setsReplicas: >-
        size(gitFields) > 0 ? gitFields.exists(entry, field(entry, 'fieldsV1["f:spec"]["f:replicas"]', null) != null)
        : lastApplied != null ? field(lastApplied, 'spec.replicas', -1) >= 0
        : replicas >= 0 && (isFile || (byArgo || byFlux) && resets)
      gitReplicas: field(lastApplied, 'spec.replicas', replicas)
      autoscalers:
        kind: HorizontalPodAutoscaler.autoscaling
        key: >-
          objectNamespace + '/' + field(object, 'spec.scaleTargetRef.kind', '') + '/' + field(object, 'spec.scaleTargetRef.name', '')
        keep:
          min: field(object, 'spec.minReplicas', 1)
          max: field(object, 'spec.maxReplicas', 1)
        find: { key: objectNamespace + '/' + object.kind + '/' + objectName, limit: 5 }
      # An autoscaler leaves a workload with no replicas alone.
      scalers: autoscalers.filter(hpa, gitReplicas != 0 && (int(hpa.min) != gitReplicas || int(hpa.max) != gitReplicas))
      fluxReverts: >-
        (fluxOwner != '' || byFlux)
        && !['kustomize.toolkit.fluxcd.io/reconcile', 'kustomize.toolkit.fluxcd.io/ssa'].exists(key,
        annotations[?key].orValue(labels[?key].orValue('')).lowerAscii() in ['disabled', 'ifnotpresent', 'ignore'])
        && !kustomizations.exists(k, k.suspended
        || k.ignoring.exists(rule, nameListMatches(rule.kind, object.kind) && nameListMatches(rule.name, objectName)))
      argoReverts: >-
        (size(applications) > 0 ? selfHealing : byArgo && resets) && !applications.exists(app,
        app.ignoring.exists(rule, rule.kind in ['*', object.kind] && rule.name in ['', objectName]))
      refreshInGit: >-
        size(gitFields) > 0 ? gitFields.exists(entry,
        field(entry, 'fieldsV1["f:metadata"]["f:annotations"]["f:argocd.argoproj.io/refresh"]', null) != null)
        : field(lastApplied, 'metadata.annotations["argocd.argoproj.io/refresh"]', null) != null
      syncOptions: annotations['argocd.argoproj.io/sync-options'].split(',').map(option, option.trim())
    rules:
      - id: flux-two-owners
        impact: loop
        gate:
          changed:
            - metadata.labels["kustomize.toolkit.fluxcd.io/name"]
            - metadata.labels["kustomize.toolkit.fluxcd.io/namespace"]
        flip: fluxOwner
        message:
          - when: size(bothKustomizations.filter(k, k.seconds > 0.0 && k.visible)) == 2
            text: >-
              Flux Kustomizations {{ owner }} and {{ previousOwner }} take this object from each other: up to
              {{ sum(bothKustomizations.map(k, 3600.0 / k.seconds)) }} writes an hour, one at each interval of either.
          - text: >-
              Flux Kustomizations {{ owner }} and {{ previousOwner }} take this object from each other, with one write at
              each interval of either.
        fix: Remove the object from one of them.
        about:
          mechanism: >-
            Each Kustomization that holds an object writes its own name into the `kustomize.toolkit.fluxcd.io` labels at
            each interval. The rule warns when it sees them go from A to B and back.
          fix: Keep the object in one Kustomization.
          quiet: One change of owner, which is a move; dry runs.
          source: fluxcd/kustomize-controller#732
      - id: argo-two-owners
        impact: loop
        gate:
          changed: ['metadata.annotations["argocd.argoproj.io/tracking-id"]']
        flip: trackedBy
        message: >-
          Argo CD Applications {{ owner }} and {{ previousOwner }} take this object from each other (tracking-id): 12 to
          720 syncs an hour each under self-heal.
        fix: Remove the object from one of them, and set the sync option FailOnSharedResource=true.
        about:
          mechanism: >-
            Each Application that holds an object writes its own `argocd.argoproj.io/tracking-id`, which puts the other
            out of sync. Self-heal syncs up to 720 times an hour in 2.12, and backs off to about 12 from 2.13. The rule
            warns when it sees the ID go from A to B and back.
          fix: Keep the object in one Application, and set `FailOnSharedResource=true`.
          quiet: One handover; a copied ID that names another object; dry runs.
          source: argoproj/argo-cd@37ee0097cf controller/appcontroller.go
      - id: gitops-replicas-hpa
        impact: loop
        kinds: [Deployment.apps, StatefulSet.apps]
        gate:
          - annotations: [argocd.argoproj.io/tracking-id]
            fields:
              - metadata.labels["kustomize.toolkit.fluxcd.io/name"]
              - metadata.labels["argocd.argoproj.io/instance"]
          # Argo CD may track by app.kubernetes.io/instance, which most workloads carry for other reasons.
          - changed: [spec.replicas]
            writers: [argocd-controller, argocd-application-controller, kustomize-controller]
            admissionOnly: true
        when: >-
          (fluxOwner != '' || argoOwner != '' || byArgo || byFlux)
          && (size(scalers) > 0 ? setsReplicas && (fluxReverts || argoReverts) : false)
        path: spec.replicas
        message:
          - when: fluxReverts && kustomizations.exists(k, k.seconds > 0.0 && k.visible)
            text: >-
              Git sets spec.replicas and autoscaler {{ scalers[0].name }} changes it, so Flux undoes the scaling up to
              {{ 3600.0 / kustomizations[0].seconds }} times an hour.
          - when: fluxReverts
            text: >-
              Git sets spec.replicas and autoscaler {{ scalers[0].name }} changes it, so Flux undoes the scaling at each
              interval.
          - text: >-
              Git sets spec.replicas and autoscaler {{ scalers[0].name }} changes it, so Argo CD undoes the scaling, 12 to
              720 times an hour under self-heal, unless argocd-cm ignores the field.
        fix: Remove spec.replicas from the manifest.
        about:
          mechanism: >-
            A HorizontalPodAutoscaler sets `spec.replicas`, and the GitOps tool puts back the value from Git. The rule
            reads what Git holds from the tool's managedFields, the last-applied annotation, or a write of the tool's that
            changes the field. It cannot see `ignoreDifferences` in the `argocd-cm` ConfigMap.
          fix: Remove `spec.replicas` from the manifest.
          quiet: >-
            `ignoreDifferences` or Flux's `spec.ignore` covers the field; minimum, maximum and replicas are equal; an
            Application without self-heal.
          source: argoproj/argo-cd#5105
      - id: argo-refresh-in-git
        impact: loop
        kinds: [Application.argoproj.io]
        gate:
          annotations: [argocd.argoproj.io/refresh]
        when: isFile || refreshInGit && (fluxOwner != '' || selfHealing)
        message:
          - when: isFile
            text: >-
              argocd.argoproj.io/refresh in Git costs 12 to 720 syncs an hour under a self-healing parent: Argo CD
              removes it after each refresh, and the parent puts it back.
          - when: fluxOwner != ''
            text: Argo CD removes argocd.argoproj.io/refresh after each refresh, and Flux puts it back at each interval.
          - text: >-
              argocd.argoproj.io/refresh in Git costs 12 to 720 syncs an hour: Argo CD removes it after each refresh,
              and the parent Application puts it back.
        fix: Delete the annotation from Git.
        about:
          mechanism: >-
            The controller removes `argocd.argoproj.io/refresh` once it has refreshed. Where the annotation is in Git,
            the parent sees drift and restores it.
          fix: Delete the annotation from Git.
          quiet: The annotation set by a person, the UI or a webhook.
          source: argoproj/argo-cd@37ee0097cf controller/appcontroller.go
      - id: argo-force-replace
        impact: notice
        gate:
          annotations: [{ key: argocd.argoproj.io/sync-options, contains: Force=true }]
        when: >-
          'Force=true' in syncOptions && 'Replace=true' in syncOptions && object.kind != 'Job'
          && !('argocd.argoproj.io/hook' in annotations) && (trackingId == '' || trackedBy != '')
          && !fields(object, 'metadata.ownerReferences[]').exists(ref, field(ref, 'controller', false))
        message: >-
          sync-options Force=true with Replace=true makes Argo CD delete this {{ object.kind }} and create it again at each
          sync that includes it.
        fix: Remove Force=true from argocd.argoproj.io/sync-options.
        about:
          mechanism: With both options, each sync that includes the object deletes it and creates it again.
          fix: Remove `Force=true`.
          quiet: Jobs and hooks, where that is the purpose; `Replace=true` alone; an annotation copied by a controller.
          source: argoproj/argo-cd@37ee0097cf docs/user-guide/sync-options.md
