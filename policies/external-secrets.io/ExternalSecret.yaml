$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: external-secrets.io
  kind: ExternalSecret
  churn:
    controller: External Secrets
    let:
      # Zero for one that is not refreshed by the clock.
      seconds: &seconds >-
        field(object, 'spec.refreshPolicy', '') in ['OnChange', 'CreatedOnce'] || field(object, 'spec.target.immutable', false)
        ? 0.0 : goSeconds(field(object, 'spec.refreshInterval', '1h'), 0.0)
      entries: double(size(field(object, 'spec.data', [])) + size(field(object, 'spec.dataFrom', [])))
      target: &target >-
        field(object, 'spec.target.name', '') == '' ? objectName : object.spec.target.name
      shares: &shares seconds > 0.0 && field(object, 'spec.target.creationPolicy', 'Owner') in ['Merge', 'Orphan']
      sources: &sources >-
        fields(object, 'spec.data[]').map(entry, {'key': field(entry, 'secretKey', ''), 'from': fingerprint([
        ['key', 'property', 'version'].map(part, field(entry, 'remoteRef.' + part, '')),
        field(entry, 'sourceRef.storeRef.name', field(object, 'spec.secretStoreRef.name', ''))])})
      templates: &templates field(object, 'spec.target.template.data', {})
      inputs: &inputs fingerprint([sources, field(object, 'spec.dataFrom', [])])
      # Each key that it writes, and where the value comes from. The keys of dataFrom are known only to the provider.
      written: &written >-
        templates.map(key, {'key': key, 'from': fingerprint([templates[key], string(templates[key]).contains('{{') ? inputs : ''])})
        + (size(templates) + size(fields(object, 'spec.target.template.templateFrom[]')) == 0
        || field(object, 'spec.target.template.mergePolicy', '') == 'Merge' ? sources.filter(s, !(s.key in templates)) : [])
      sharers:
        kind: ExternalSecret.external-secrets.io
        let: { seconds: *seconds, sources: *sources, templates: *templates, inputs: *inputs }
        where: *shares
        key: *target
        keep: { seconds: seconds, written: *written }
        find: { namespace: objectNamespace, key: target, limit: 20 }
      keys: written.map(own, own.key)
      rivals: >-
        sharers.map(other, {'name': other.name, 'seconds': other.seconds, 'keys': other.written.filter(theirs,
        theirs.key in keys && !(theirs in written)).map(theirs, theirs.key)}).filter(other, size(other.keys) > 0)
    rules:
      - id: eso-shared-target
        impact: loop
        gate:
          fields: [spec.target.creationPolicy]
        when: shares && size(rivals) > 0
        path: spec.target
        message: >-
          Key {{ rivals[0].keys[0] }} of Secret {{ target }} flips with up to
          {{ 3600.0 / seconds + 3600.0 / rivals[0].seconds }} writes an hour: this ExternalSecret and
          {{ rivals[0].name }} fill it from different sources at each refresh.
        fix: Give each its own target Secret, or its own keys.
        about:
          mechanism: >-
            ExternalSecrets whose `creationPolicy` is Merge or Orphan may share a Secret. Where two write one key from
            different sources, each refresh undoes the other's.
          fix: Split the targets.
          quiet: Merge with disjoint keys; the same source; one that is the Owner, which is an error and no loop.
          source: external-secrets/external-secrets@cc5bfbc22 pkg/controllers/externalsecret
      - id: eso-fast-refresh
        gate:
          fields: [spec.refreshInterval]
        when: seconds > 0.0 && seconds < 60.0
        message:
          - when: entries > 0.0
            text: >-
              spec.refreshInterval {{ timeSpan(seconds) }} costs about {{ 3600.0 / seconds * entries }} reads of the secret
              provider an hour: {{ entries }} at each refresh.
          - text: spec.refreshInterval {{ timeSpan(seconds) }} reads the secret provider {{ 3600.0 / seconds }} times an hour.
        fix: Raise it; the default is 1h.
        about:
          mechanism: >-
            `refreshInterval` has no floor, and each refresh reads the provider once for each entry of `data` and
            `dataFrom`. A ClusterExternalSecret does so in each namespace that it matches. The rule warns below 60 s.
          fix: Raise the interval.
          quiet: "`0`; `refreshPolicy` OnChange or CreatedOnce; an immutable target."
          source: external-secrets/external-secrets@cc5bfbc22 pkg/controllers/externalsecret
