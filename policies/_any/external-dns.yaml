$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: "*"
  kind: "*"
  churn:
    controller: external-dns
    kinds:
      - Service
      - Ingress.networking.k8s.io
      - HTTPRoute.gateway.networking.k8s.io
      - GRPCRoute.gateway.networking.k8s.io
      - TLSRoute.gateway.networking.k8s.io
      - TCPRoute.gateway.networking.k8s.io
      - UDPRoute.gateway.networking.k8s.io
    gate:
      annotations:
        - external-dns.alpha.kubernetes.io/ttl
        - external-dns.kubernetes.io/ttl
        - external-dns.alpha.kubernetes.io/aws-*
        - external-dns.kubernetes.io/aws-*
    let:
      controllers:
        kind: Deployment.apps
        let:
          containers: >-
            fields(object, 'spec.template.spec.containers[]').filter(c, field(c, 'image', '').contains('external-dns')
            && (size(flags(c, 'provider')) > 0 || 'EXTERNAL_DNS_PROVIDER' in fields(c, 'env[].name')))
          main: containers[0]
          version: imageVersion(main.image)
          providers: fields(main, 'env[]').filter(e, field(e, 'name', '') == 'EXTERNAL_DNS_PROVIDER').map(e, field(e, 'value', ''))
        where: size(containers) > 0
        keep:
          version: version
          provider: "flag(main, 'provider', size(providers) > 0 ? providers[0] : '')"
          updates: >-
            field(object, 'spec.replicas', 1) > 0 && flag(main, 'policy', '') != 'create-only' && size(flags(main, 'dry-run')) == 0
          prefixes: >-
            size(flags(main, 'annotation-prefix')) > 0 ? flags(main, 'annotation-prefix')
            : (versionIn(version, '<0.22.0') ? [] : ['external-dns.kubernetes.io/'])
            + (versionIn(version, '>=0.22.0') ? [] : ['external-dns.alpha.kubernetes.io/'])
          sources: flags(main, 'source')
          only: flag(main, 'namespace', '')
          annotationFilter: flag(main, 'annotation-filter', '')
          labelFilter: flag(main, 'label-filter', '')
          classes: flags(main, 'ingress-class')
          domains: flags(main, 'domain-filter')
          namesAll: flag(main, 'fqdn-template', '') != ''
          interval: goSeconds(flag(main, 'interval', ''), 60.0)
          minTtl: goSeconds(flag(main, 'rfc2136-min-ttl', ''), 0.0)
          proxiesAll: size(flags(main, 'cloudflare-proxied')) > 0
          prefersCname: size(flags(main, 'aws-prefer-cname')) > 0
        find: { limit: 50 }
        ifUnknown: empty
      isRoute: object.kind.endsWith('Route')
      source: "(isRoute ? 'gateway-' : '') + object.kind.lowerAscii()"
      ingressClass: field(object, 'spec.ingressClassName', annotations[?'kubernetes.io/ingress.class'].orValue(''))
      inScope: >-
        controllers.filter(c, c.updates && (size(c.sources) == 0 || source in c.sources) && c.only in ['', objectNamespace]
        && selects(c.annotationFilter, annotations) && selects(c.labelFilter, labels)
        && (source != 'ingress' || size(c.classes) == 0 || ingressClass in c.classes))
      prefix: >-
        (['external-dns.kubernetes.io/', 'external-dns.alpha.kubernetes.io/'].filter(p, annotations.exists(key, key.startsWith(p))
        && (size(controllers) == 0 || inScope.exists(c, p in c.prefixes))) + [''])[0]
      hosts: >-
        (fields(object, 'spec.rules[].host') + fields(object, 'spec.tls[].hosts[]') + fields(object, 'spec.hostnames[]')
        + annotations[?(prefix + 'hostname')].orValue('').split(',') + annotations[?(prefix + 'internal-hostname')].orValue('').split(','))
        .map(host, host.trim().lowerAscii()).filter(host, host != '')
      handled: prefix != '' && annotations[?(prefix + 'controller')].orValue('dns-controller') == 'dns-controller'
      # A route without hostnames takes its listener's.
      publishers: >-
        inScope.filter(c, handled && prefix in c.prefixes && (size(hosts) == 0 ? isRoute || c.namesAll
        : size(c.domains) == 0 || hosts.exists(host, c.domains.exists(domain, host.endsWith(domain) || host.endsWith(domain + '.')))))
      # With no controller in sight, an aws-* annotation is taken to be meant for one with the usual settings.
      route53: >-
        size(controllers) > 0 ? publishers.filter(c, c.provider == 'aws')
        : handled && (size(hosts) > 0 || isRoute) ? [{'version': '', 'interval': 60.0}] : []
      awsKeys: annotations.filter(key, key.startsWith(prefix + 'aws-')).map(key, key.substring(size(prefix)))
      routingKeys: >-
        ['aws-weight', 'aws-region', 'aws-failover', 'aws-multi-value-answer', 'aws-geolocation-continent-code',
        'aws-geolocation-country-code', 'aws-geolocation-subdivision-code', 'aws-geoproximity-region', 'aws-geoproximity-bias',
        'aws-geoproximity-coordinates', 'aws-geoproximity-local-zone-group']
      multiValue: annotations[?(prefix + 'aws-multi-value-answer')].orValue('')
      unidentified: >-
        annotations[?(prefix + 'set-identifier')].orValue('') != '' ? []
        : awsKeys.filter(key, key in routingKeys && (key != 'aws-multi-value-answer' || multiValue == ''))
      unknownKeys: >-
        awsKeys.filter(key, !(key in routingKeys)
        && !(key in ['aws-evaluate-target-health', 'aws-health-check-id', 'aws-hosted-zone-id', 'aws-target-hosted-zone']))
      weight: annotations[?(prefix + 'aws-weight')].orValue('0')
      # Before 0.13.6, a property that Route 53 did not return was not compared.
      comparing: route53.filter(c, !versionIn(c.version, '<0.13.6'))

      ttlText: annotations[?(prefix + 'ttl')].orValue('')
      ttl: double(int(goSeconds(ttlText, double(goInt(ttlText, 0)))))
      hasTtl: ttl >= 1.0 && ttl <= 2147483647.0
      targets: >-
        prefix + 'target' in annotations ? annotations[prefix + 'target'].split(',')
        : fields(object, 'status.loadBalancer.ingress[].hostname')
      # A new object has no address yet, but it may ask for an AWS load balancer.
      toBalancer: >-
        size(targets) > 0 ? targets.exists(target, target.contains('.elb.') && target.contains('.amazonaws.com'))
        : source == 'ingress' ? ingressClass == 'alb' : field(object, 'spec.type', '') == 'LoadBalancer'
        && annotations.exists(key, key.startsWith('service.beta.kubernetes.io/aws-load-balancer-'))
      aliasing: >-
        publishers.filter(c, c.provider == 'aws' && versionIn(c.version, '<0.13.6')
        && (toBalancer && !c.prefersCname || annotations[?(prefix + 'alias')].orValue('') == 'true'))
      proxying: >-
        publishers.filter(c, c.provider == 'cloudflare' && versionIn(c.version, '<0.7.5')
        && goBool(annotations[?(prefix + 'cloudflare-proxied')].orValue(''), c.proxiesAll))
      raising: publishers.filter(c, c.provider == 'rfc2136' && ttl < c.minTtl)
    rules:
      - id: dns-aws-multivalue
        impact: loop
        when: multiValue != '' && size(route53) > 0
        path: "{{ annotationPath(prefix + 'aws-multi-value-answer') }}"
        message: >-
          aws-multi-value-answer "{{ multiValue }}" reads back from Route 53 as "", so
          {{ 3600.0 / route53[0].interval }} times an hour external-dns rewrites each record and its TXT record.
        fix: Set the annotation to "", and give a set-identifier.
        about:
          mechanism: >-
            external-dns rewrites a record and its TXT record at each `--interval` (one minute by default) until what it
            reads back equals what it wants. `aws-multi-value-answer` always reads back empty, even after "true".
          fix: Set it to "", with a `set-identifier`.
          quiet: '"" with a `set-identifier`; another provider; a prefix that the visible controller does not read.'
          source: kubernetes-sigs/external-dns#2685
      - id: dns-aws-unechoed
        impact: loop
        when: >-
          size(awsKeys) > 0 && size(comparing) > 0
          && (size(unidentified) + size(unknownKeys) > 0 || string(goInt(weight, 0)) != weight)
        path: "{{ annotationPath(prefix + (unidentified + unknownKeys + ['aws-weight'])[0]) }}"
        message:
          - when: size(unidentified) > 0
            text: >-
              {{ unidentified[0] }} without a set-identifier never reaches Route 53, so
              {{ 3600.0 / comparing[0].interval }} times an hour external-dns rewrites each record and its TXT record.
          - when: size(unknownKeys) > 0
            text: >-
              {{ unknownKeys[0] }} is no Route 53 setting and never reads back, so {{ 3600.0 / comparing[0].interval }}
              times an hour external-dns rewrites each record and its TXT record.
          - text: >-
              aws-weight "{{ weight }}" never reads back as written, so {{ 3600.0 / comparing[0].interval }} times an
              hour external-dns rewrites each record and its TXT record.
        fix:
          - when: size(unidentified) > 0
            text: Add the annotation {{ prefix }}set-identifier.
          - when: size(unknownKeys) > 0
            text: Correct the annotation's name, or remove it.
          - text: Write the weight as a plain integer, such as "10".
        about:
          mechanism: >-
            From 0.13.6 every `aws-*` annotation must read back as written. A routing policy without `set-identifier`, a
            misspelt key and a weight such as "010" never do.
          fix: Correct the annotation.
          quiet: Weight "0" with an identifier; a controller before 0.13.6.
          source: kubernetes-sigs/external-dns@2bf1bf8af plan/plan.go
      - id: dns-alias-ttl
        impact: loop
        when: hasTtl && ttl != 300.0 && size(aliasing) > 0
        path: &ttlPath "{{ annotationPath(prefix + 'ttl') }}"
        message: >-
          A Route 53 alias record reads back with TTL 300, not ttl {{ ttl }}, so external-dns {{ aliasing[0].version }}
          rewrites it {{ 3600.0 / aliasing[0].interval }} times an hour.
        fix: Remove the ttl annotation, or upgrade external-dns to 0.13.6 or later.
        about:
          mechanism: An alias record has no TTL of its own and reads back as 300. Before 0.13.6 any other `ttl` was a difference.
          fix: Remove `ttl`, or upgrade.
          quiet: 0.13.6 or later; a record that is no alias; no visible controller.
          source: kubernetes-sigs/external-dns#1421
      - id: dns-cloudflare-ttl
        impact: loop
        when: hasTtl && ttl > 1.0 && size(proxying) > 0
        path: *ttlPath
        message: >-
          A proxied Cloudflare record reads back with TTL 1, not ttl {{ ttl }}, so external-dns {{ proxying[0].version }}
          rewrites it {{ 3600.0 / proxying[0].interval }} times an hour.
        fix: Remove the ttl annotation, or upgrade external-dns to 0.7.5 or later.
        about:
          mechanism: Cloudflare sets the TTL of a proxied record to 1. Before 0.7.5 any other `ttl` was a difference.
          fix: Remove `ttl`, or upgrade.
          quiet: 0.7.5 or later; a record that is not proxied.
          source: kubernetes-sigs/external-dns#1820
      - id: dns-rfc2136-ttl
        impact: loop
        when: hasTtl && size(raising) > 0
        path: *ttlPath
        message: >-
          ttl {{ ttl }} is below --rfc2136-min-ttl and reads back as {{ raising[0].minTtl }}, so external-dns rewrites each
          record {{ 3600.0 / raising[0].interval }} times an hour.
        fix: Raise the ttl annotation to {{ timeSpan(raising[0].minTtl) }}, or remove it.
        about:
          mechanism: The provider raises a TTL to `--rfc2136-min-ttl` when it writes, but compares with the annotation.
          fix: Raise `ttl`.
          quiet: No `ttl`; one at the minimum or above.
          source: kubernetes-sigs/external-dns@2bf1bf8af provider/rfc2136/rfc2136.go
