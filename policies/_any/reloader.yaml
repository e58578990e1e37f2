$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: apps
  kind: "*"
  churn:
    controller: Reloader
    kinds: [Deployment.apps, StatefulSet.apps, DaemonSet.apps]
    gate:
      annotations:
        - reloader.stakater.com/auto
        - reloader.stakater.com/search
        - secret.reloader.stakater.com/auto
        - secret.reloader.stakater.com/reload
      fields:
        - spec.template.metadata.annotations["reloader.stakater.com/auto"]
        - spec.template.metadata.annotations["reloader.stakater.com/search"]
        - spec.template.metadata.annotations["secret.reloader.stakater.com/auto"]
        - spec.template.metadata.annotations["secret.reloader.stakater.com/reload"]
    let:
      # The ExternalSecrets whose data differs at each refresh.
      volatile:
        kind: ExternalSecret.external-secrets.io
        let:
          seconds: goSeconds(field(object, 'spec.refreshInterval', ''), 0.0)
          templates: field(object, 'spec.target.template.data', {})
          secretAnnotations: >-
            field(object, 'spec.target.template', null) == null ? annotations
            : field(object, 'spec.target.template.metadata.annotations', {})
        # A date whose layout has no minutes (04) changes too seldom to matter.
        where: >-
          seconds > 0.0 && seconds < 3600.0 && !(field(object, 'spec.refreshPolicy', '') in ['OnChange', 'CreatedOnce'])
          && !field(object, 'spec.target.immutable', false) && field(object, 'spec.target.creationPolicy', '') != 'None'
          && secretAnnotations[?'reloader.stakater.com/ignore'].orValue('') != 'true'
          && (size(fields(object, 'spec.dataFrom[].sourceRef.generatorRef')) > 0 || templates.exists(key,
          templates[key].matches('[{][{]([^}]*[\\s(|-])?(randAlphaNum|uuidv4|bcrypt|htpasswd)[\\s)|}]')
          || templates[key].matches('[{][{]([^}]*[\\s(|-])?now[\\s)|}]')
          && (!templates[key].matches('\\bdate(InZone)? ') || templates[key].contains('04'))))
        keep:
          seconds: seconds
          secret: "field(object, 'spec.target.name', '') == '' ? objectName : object.spec.target.name"
          matched: secretAnnotations[?'reloader.stakater.com/match'].orValue('') == 'true'
        find: { namespace: objectNamespace, limit: 200 }
      # The pod template's annotations count only when the workload has none of these.
      settings: >-
        ['reloader.stakater.com/auto', 'reloader.stakater.com/search', 'secret.reloader.stakater.com/auto',
        'secret.reloader.stakater.com/reload'].exists(key, key in annotations)
        ? annotations : field(object, 'spec.template.metadata.annotations', {})
      automatic: >-
        ['reloader.stakater.com/auto', 'secret.reloader.stakater.com/auto'].exists(key, goBool(settings[?key].orValue(''), false))
      searches: settings[?'reloader.stakater.com/search'].orValue('') == 'true'
      named: settings[?'secret.reloader.stakater.com/reload'].orValue('')
      excluded: annotations[?'secrets.exclude.reloader.stakater.com/reload'].orValue('').split(',').map(name, name.trim())
      pod: field(object, 'spec.template.spec', {})
      used: >-
        fields(pod, 'containers[].env[].valueFrom.secretKeyRef.name') + fields(pod, 'containers[].envFrom[].secretRef.name')
        + fields(pod, 'initContainers[].env[].valueFrom.secretKeyRef.name') + fields(pod, 'initContainers[].envFrom[].secretRef.name')
        + fields(pod, 'volumes[].secret.secretName') + fields(pod, 'volumes[].projected.sources[].secret.name')
      causes: >-
        volatile.filter(source, (nameListMatches(named, source.secret)
        || (automatic || searches && source.matched) && source.secret in used) && !(source.secret in excluded))
      pause: goSeconds(annotations[?'deployment.reloader.stakater.com/pause-period'].orValue(''), 0.0)
      period: "pause > causes[0].seconds ? pause : causes[0].seconds"
    rules:
      - id: reloader-volatile
        impact: loop
        when: size(causes) > 0 && period < 3600.0
        message: >-
          Reloader restarts this {{ object.kind }} about {{ 3600.0 / period }} times an hour: ExternalSecret
          {{ causes[0].name }} generates new data for Secret {{ causes[0].secret }} every {{ timeSpan(causes[0].seconds) }}.
        fix: Raise its spec.refreshInterval, or put the annotation reloader.stakater.com/ignore on the Secret.
        about:
          mechanism: >-
            An ExternalSecret with a `generatorRef`, or a template that calls `now`, `randAlphaNum`, `uuidv4`, `bcrypt` or
            `htpasswd`, writes new data at each refresh, and Reloader answers each with a rollout. The rule warns above one
            rollout an hour.
          fix: Raise `refreshInterval`, or put `reloader.stakater.com/ignore` on the Secret.
          quiet: A fast refresh of stable data; a Secret that the workload does not use or has excluded.
          source: stakater/Reloader@655a2b38 pkg/common/common.go
