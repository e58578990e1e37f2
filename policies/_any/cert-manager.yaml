$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: "*"
  kind: "*"
  churn:
    controller: cert-manager
    kinds: [Certificate.cert-manager.io, Ingress.networking.k8s.io, Gateway.gateway.networking.k8s.io]
    gate:
      annotations: [cert-manager.io/renew-before, cert-manager.io/renew-before-percentage]
      fields: [spec.renewBefore, spec.renewBeforePercentage]
    let:
      # The Certificate's spec, or the one that cert-manager makes from the annotations.
      spec: >-
        object.kind == 'Certificate' ? object.spec : {
        'duration': annotations[?'cert-manager.io/duration'].orValue('2160h'),
        'renewBefore': annotations[?'cert-manager.io/renew-before'].orValue(''),
        'renewBeforePercentage': double(goInt(annotations[?'cert-manager.io/renew-before-percentage'].orValue(''), 0)),
        'issuerRef': {
        'name': annotations[?'cert-manager.io/cluster-issuer'].orValue(annotations[?'cert-manager.io/issuer'].orValue('')),
        'kind': 'cert-manager.io/cluster-issuer' in annotations ? 'ClusterIssuer' : annotations[?'cert-manager.io/issuer-kind'].orValue('')}}
      issuerName: field(spec, 'issuerRef.name', '')
      issuerKind: field(spec, 'issuerRef.kind', '')
      certified: >-
        object.kind == 'Certificate' || size(fields(object, 'spec.tls[]') + fields(object, 'spec.listeners[].tls')) > 0
        && (issuerName != '' || annotations[?'kubernetes.io/tls-acme'].orValue('') == 'true')
      localIssuers: &issuers
        kind: Issuer.cert-manager.io
        keep:
          letsEncrypt: field(object, 'spec.acme.server', '').contains('.api.letsencrypt.org')
          profile: field(object, 'spec.acme.profile', '')
          vault: field(object, 'spec.vault', null) != null
        find: { namespace: objectNamespace, name: issuerName }
        ifUnknown: empty
      clusterIssuers: { <<: *issuers, kind: ClusterIssuer.cert-manager.io, key: objectName, find: { key: issuerName } }
      issuers: "issuerKind == 'ClusterIssuer' ? clusterIssuers : issuerKind in ['', 'Issuer'] ? localIssuers : []"
      letsEncrypt: issuers.exists(issuer, issuer.letsEncrypt)
      ariControllers:
        kind: Deployment.apps
        where: >-
          fields(object, 'spec.template.spec.containers[]').exists(c, field(c, 'image', '').contains('cert-manager-controller')
          && flags(c, 'feature-gates').exists(gates, gates.contains('ACMEUseARI=true')))
        find: { limit: 1 }
        ifUnknown: empty
      followsAri: field(object, 'status.acme.ari', null) != null || letsEncrypt && size(ariControllers) > 0

      requested: goSeconds(field(spec, 'duration', '2160h'), 0.0)
      issued: >-
        field(object, 'status.notBefore', '') != '' && field(object, 'status.notAfter', '') != '' && (oldObject == null
        || ['spec.duration', 'spec.issuerRef.name'].all(path, field(oldObject, path, '') == field(object, path, '')))
      # Let's Encrypt ignores the requested duration: 90 days, or 160 hours for its short-lived profile.
      lifetime: >-
        issued ? double((timestamp(object.status.notAfter) - timestamp(object.status.notBefore)).getSeconds())
        : letsEncrypt ? (issuers[0].profile == 'shortlived' ? 576000.0 : 7776000.0) : requested
      backdating: "letsEncrypt ? 3600.0 : issuers.exists(issuer, issuer.vault) ? 30.0 : 0.0"
      percentage: field(spec, 'renewBeforePercentage', 0.0)
      absolute: goSeconds(field(spec, 'renewBefore', ''), 0.0)
      before: "absolute > 0.0 ? absolute : lifetime * percentage / 100.0"
      period: lifetime - before - backdating
      setting: "absolute > 0.0 ? 'renewBefore ' + spec.renewBefore : 'renewBeforePercentage ' + string(int(percentage))"
    rules:
      - id: cert-renew-tight
        impact: loop
        # Five certificates a week is one in 34 hours. Elsewhere, a short life that is mostly used is a choice.
        when: >-
          certified && before > 0.0 && absolute < requested && before < lifetime && period < 122400.0
          && (letsEncrypt || period < lifetime / 10.0) && !followsAri && field(spec, 'renewal.policy', '') != 'Disabled'
        message:
          - when: period <= 0.0
            text: >-
              With {{ setting }} and a life of {{ lifetime / 3600.0 }} h, each certificate is due as soon as it is issued, so
              cert-manager reissues it nonstop.
          - when: letsEncrypt
            text: >-
              With {{ setting }} and a life of {{ lifetime / 3600.0 }} h, cert-manager reissues every {{ timeSpan(period) }}:
              {{ 604800.0 / period }} certificates a week, where Let's Encrypt allows 5.
          - text: >-
              With {{ setting }} and a life of {{ lifetime / 3600.0 }} h, cert-manager reissues every {{ timeSpan(period) }}: about
              {{ 86400.0 / period }} certificates a day.
        fix: Remove the setting. It is the time left at renewal, and the default is a third of the life.
        about:
          mechanism: >-
            A certificate is reissued after its lifetime less `renewBefore` and the issuer's backdating (1 h at Let's
            Encrypt, 30 s at Vault). The rule warns when that is under 34 hours, which exhausts Let's Encrypt's weekly limit;
            for other issuers it must also be under a tenth of the lifetime. It takes the lifetime from a Certificate's
            status when there is one.
          fix: Remove `renewBefore` or `renewBeforePercentage`.
          quiet: 720h of 2160h; 30m of 1h; ARI in use; a `renewBefore` of the whole lifetime or more, which is refused or ignored.
          source: cert-manager/cert-manager#1786 and cert-manager/cert-manager#4423
