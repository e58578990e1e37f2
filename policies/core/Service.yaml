$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  Only check and audit judge the selector. The API server validates its syntax, and a schema here would send every
  write of a Service to the webhook.
x-kubevet:
  group: ""
  kind: Service
  source: kubernetes/api@10b39a3 core/v1/types.go
  managedFields: {}
  selectors:
    - path: spec.selector
      shape: map
      target: { group: "", kind: Pod }
      empty: none
      when: object.spec.?type.orValue('') != 'ExternalName'
      admission: false
  churn:
    controller: Consul catalog sync
    # A syncer takes Services without annotations too. check and audit judge those; their writes never reach the webhook.
    gate: { annotations: [consul.hashicorp.com/service-sync, consul.hashicorp.com/service-*], admissionOnly: true }
    let:
      syncers:
        kind: Deployment.apps
        # Found by container, since a Deployment's own labels differ between charts.
        let:
          containers: >-
            fields(object, 'spec.template.spec.containers[]').filter(c, field(c, 'name', '').endsWith('sync-catalog')
            || field(c, 'image', '').contains('consul') && 'sync-catalog' in commandWords(c))
          main: containers[0]
        where: size(containers) > 0
        keep:
          version: "field(main, 'image', '').contains('consul-k8s') ? imageVersion(main.image) : ''"
          active: goBool(flag(main, 'to-consul', ''), true) && field(object, 'spec.replicas', 1) > 0
          allow: >-
            flag(main, 'k8s-source-namespace', '') != '' ? [flag(main, 'k8s-source-namespace', '')]
            : size(flags(main, 'allow-k8s-namespace')) > 0 ? flags(main, 'allow-k8s-namespace') : ['*']
          deny: flags(main, 'deny-k8s-namespace')
          byDefault: goBool(flag(main, 'k8s-default-sync', ''), true)
          clusterIPs: goBool(flag(main, 'sync-clusterip-services', ''), true)
          balancerPods: goBool(flag(main, 'sync-lb-services-endpoints', ''), false)
          interval: goSeconds(flag(main, 'consul-write-interval', ''), 0.0)
          plainNames: >-
            flag(main, 'consul-service-prefix', '') == '' && !goBool(flag(main, 'add-k8s-namespace-suffix', ''), false)
          tag: flag(main, 'consul-k8s-tag', 'k8s')
          node: flag(main, 'consul-node-name', 'k8s-sync')
          # Each Helm release has its own Consul, which it finds at this address.
          catalog: >-
            fields(main, 'env[]').filter(e, field(e, 'name', '') in ['CONSUL_ADDRESSES', 'CONSUL_DATACENTER', 'CONSUL_HTTP_ADDR'])
            .map(e, field(e, 'value', '')) + [flag(main, 'partition', ''), flag(main, 'consul-destination-namespace', ''),
            flag(main, 'k8s-namespace-mirroring-prefix', '')]
        find: { limit: 20 }
        ifUnknown: empty
      slices:
        kind: EndpointSlice.discovery.k8s.io
        where: "'kubernetes.io/service-name' in labels"
        key: objectNamespace + '/' + labels['kubernetes.io/service-name']
        keep: { count: "size(field(object, 'endpoints', []))", family: "field(object, 'addressType', '')" }
        find: { key: objectNamespace + '/' + objectName }
        ifUnknown: empty

      syncValue: &syncValue annotations[?'consul.hashicorp.com/service-sync'].orValue('')
      serviceType: &serviceType "field(object, 'spec.type', '') == '' ? 'ClusterIP' : object.spec.type"
      externalIPs: &externalIPs field(object, 'spec.externalIPs', [])
      consulName: &consulName annotations[?'consul.hashicorp.com/service-name'].orValue(objectName).trim()
      renamed: &renamed "'consul.hashicorp.com/service-name' in annotations"
      annotated: &annotated annotations.exists(key, key.startsWith('consul.hashicorp.com/service-'))
      podSelector: &podSelector field(object, 'spec.selector', {})
      metaKeys: &metaKeys annotations.filter(key, key.startsWith('consul.hashicorp.com/service-meta-'))
      # What the syncer registers besides the name and address.
      details: &details >-
        {'ports': fields(object, 'spec.ports[]').map(p, [field(p, 'name', ''), field(p, 'port', 0.0)]),
        'type': serviceType, 'port': annotations[?'consul.hashicorp.com/service-port'].orValue(''),
        'tags': annotations[?'consul.hashicorp.com/service-tags'].orValue('')}
      meta: &meta metaKeys.map(key, key + '=' + annotations[key])

      taking: >-
        syncers.filter(s, s.active && !(objectNamespace in s.deny) && ('*' in s.allow || objectNamespace in s.allow)
        && (serviceType != 'ClusterIP' || s.clusterIPs) && goBool(syncValue, s.byDefault))
      synced: >-
        (size(syncers) > 0 ? size(taking) > 0 : annotated && goBool(syncValue, true))
        && (serviceType != 'ExternalName' || size(externalIPs) > 0) && (!renamed || consulName != '' && size(consulName) <= 255)
      outdated: taking.filter(s, versionIn(s.version, '<0.5.0'))
      interval: "size(taking) > 0 && taking[0].interval > 0.0 ? taking[0].interval : 30.0"
      rounds: 3600.0 / interval
      perPod: size(externalIPs) == 0 && (serviceType != 'LoadBalancer' || taking.exists(s, s.balancerPods))
      # A dual-stack pod is two instances.
      instances: >-
        perPod ? sum(slices.map(s, s.count))
        : double(size(externalIPs) > 0 ? size(externalIPs) : size(fields(object, 'status.loadBalancer.ingress[]')))
      badKeys: >-
        metaKeys.filter(key, key.startsWith('consul.hashicorp.com/service-meta-consul-')
        || size(key) > 162 || !key.substring(34).matches('^[A-Za-z0-9_-]+$'))
      longValues: metaKeys.filter(key, size(bytes(annotations[key])) > 512)
      pairs: "size(metaKeys) + 2 + size(fields(object, 'spec.ports[]')) + (perPod && size(podSelector) > 0 ? 3 : 0)"
      namesakes: &namesakes
        kind: Service
        let: { serviceType: *serviceType, metaKeys: *metaKeys }
        where: *annotated
        key: *consulName
        keep:
          {
            syncValue: *syncValue,
            renamed: *renamed,
            podSelector: *podSelector,
            externalIPs: *externalIPs,
            details: *details,
            meta: *meta,
          }
        find: { namespace: objectNamespace, key: consulName, limit: 50 }
      # Where one selector holds all of the other, the narrower one's pods are behind both Services.
      rivals: >-
        namesakes.filter(other, (renamed && other.renamed || taking.exists(s, s.plainNames))
        && goBool(other.syncValue, taking.all(s, s.byDefault))
        && (other.details.type != 'ClusterIP' || taking.all(s, s.clusterIPs))
        && (other.details != details || size(other.meta) != size(meta) || !other.meta.all(pair, pair in meta))
        && (other.externalIPs.exists(ip, ip in externalIPs)
        || perPod && size(other.externalIPs) == 0 && other.details.type in ['ClusterIP', 'NodePort']
        && size(podSelector) > 0 && size(other.podSelector) > 0
        && (podSelector.all(key, key in other.podSelector && other.podSelector[key] == podSelector[key])
        || other.podSelector.all(key, key in podSelector && other.podSelector[key] == podSelector[key]))))
      namesakesAnywhere: { <<: *namesakes, find: { key: consulName, limit: 50 } }
      # Two syncers that take this Service with the same settings register the same instances, and delete nothing.
      tagSharers: >-
        syncers.filter(other, other.active && !taking.exists(s, s.name == other.name && s.inNamespace == other.inNamespace)
        && taking.exists(s, s.tag == other.tag && s.catalog == other.catalog && (s.node == other.node
        || (renamed || s.plainNames) && namesakesAnywhere.exists(service, (service.renamed || other.plainNames)
        && goBool(service.syncValue, other.byDefault) && !(service.inNamespace in other.deny)
        && ('*' in other.allow || service.inNamespace in other.allow)))))
    rules:
      - id: consul-spin
        impact: loop
        when: synced && size(outdated) > 0
        message: >-
          Consul sync {{ outdated[0].version }} polls for this Service in a hot loop that never sleeps: about 1,000
          catalog queries a second have been reported.
        fix: Upgrade consul-k8s to 0.5.0 or later, or set consul.hashicorp.com/service-sync to "false".
        about:
          mechanism: Before 0.5.0 the syncer's poll for each synced name never sleeps, whatever the Service's type.
          fix: Upgrade consul-k8s.
          quiet: 0.5.0 or later; an image tag that names no version; no visible syncer.
          source: hashicorp/consul-k8s#60, fixed by commit 8cdd856fc
      - id: consul-antientropy
        impact: loop
        when: synced && size(outdated) > 0 && perPod
        message: >-
          Consul sync {{ outdated[0].version }} files this {{ serviceType }} Service's pods under real nodes. A Consul
          agent on such a node deletes them, and sync adds them again, without end.
        fix: Upgrade consul-k8s to 0.5.0 or later.
        about:
          mechanism: Before 0.5.0, pods were registered under real nodes, whose agents delete what they do not know.
          fix: Upgrade consul-k8s.
          quiet: LoadBalancer Services; 0.5.0 or later.
          source: hashicorp/consul-k8s#40, fixed by commit ca2f3848b
      - id: consul-bad-meta
        impact: loop
        when: size(metaKeys) > 0 && synced && (size(badKeys) + size(longValues) > 0 || pairs > 64)
        path: "{{ annotationPath((badKeys + longValues + metaKeys)[0]) }}"
        message:
          - when: size(badKeys) > 0
            text: >-
              Consul refuses the service-meta key "{{ badKeys[0].substring(34) }}": {{ rounds }} failed writes an hour
              for each instance, since this Service never registers and sync retries.
          - when: size(longValues) > 0
            text: >-
              Consul refuses service-meta-{{ longValues[0].substring(34) }}, which is over 512 bytes: {{ rounds }}
              failed writes an hour for each instance, since this Service never registers and sync retries.
          - text: >-
              Consul refuses {{ pairs }} service-meta pairs (sync's own included; 64 at most): {{ rounds }} failed
              writes an hour for each instance, since this Service never registers and sync retries.
        fix:
          - when: size(badKeys) > 0
            text: Use up to 128 letters, digits, _ and - after consul.hashicorp.com/service-meta-, not starting with consul-.
          - when: size(longValues) > 0
            text: Shorten the value to 512 bytes.
          - text: Remove {{ pairs - 64 }} of the consul.hashicorp.com/service-meta-* annotations.
        about:
          mechanism: >-
            `service-meta-*` pairs are sent unchecked. Consul refuses a key with a character outside `A-Za-z0-9_-` or the
            prefix `consul-`, a value over 512 bytes and more than 64 pairs, and the syncer retries at each write interval.
          fix: Correct the pair.
          quiet: "`service-meta-app_version`; a Service that is not synced."
          source: hashicorp/consul agent/structs/structs.go
      - id: consul-id-collision
        impact: loop
        when: annotated && synced && size(rivals) > 0
        path: metadata.annotations["consul.hashicorp.com/service-name"]
        message: >-
          This Service and {{ rivals[0].name }} overwrite each other in Consul, up to {{ rounds }} times an hour: both
          register the same addresses as "{{ consulName }}", with different ports, tags or meta.
        fix: Give each Service its own consul.hashicorp.com/service-name.
        about:
          mechanism: >-
            An instance's ID is a hash of the Consul name and the address. Two Services with one name over the same pods
            share IDs, and the winner is drawn again at each event of any synced Service.
          fix: Use distinct names.
          quiet: One name over different pods, which merge; identical registrations.
          source: hashicorp/consul-k8s@a507b1d1e control-plane/catalog/to-consul/resource.go
      - id: consul-shared-tag
        impact: loop
        when: synced && size(tagSharers) > 0
        message: >-
          Two Consul syncers share the tag "{{ taking[0].tag }}", so {{ tagSharers[0].ref }} deletes this Service's
          instances and the other adds them again, every {{ timeSpan(interval) }}.
        fix: Give each syncer its own -consul-k8s-tag and -consul-node-name.
        about:
          mechanism: >-
            A syncer deletes instances with its tag that it did not register. Two with one tag in one Consul delete each
            other's instances of a name that both sync, and all of them if they share a node name too.
          fix: Give each syncer its own tag and node name.
          quiet: Distinct tags or Consul servers; a syncer in another cluster, which cannot be seen.
          source: hashicorp/consul-k8s#579 and hashicorp/consul-k8s#860
      - id: consul-volume
        when: synced && instances * rounds > 10000.0
        message: >-
          {{ instances }} {{ perPod && slices.all(s, s.family == slices[0].family) ? 'pods' : 'addresses' }}, each
          rewritten every {{ timeSpan(interval) }}: about {{ instances * rounds }} Consul writes an hour. Catalog sync
          (service-sync) registers every instance again, changed or not.
        fix: Sync one LoadBalancer address instead, or raise the syncer's -consul-write-interval.
        about:
          mechanism: >-
            At each write interval (30 s by default) the syncer registers every instance again, each a Raft write. A
            ClusterIP or NodePort Service has one instance for each pod. The rule warns above 10,000 writes an hour.
          fix: Sync a LoadBalancer address, or raise `-consul-write-interval`.
          quiet: 83 pods at 30 s; a LoadBalancer with any number of pods.
          source: hashicorp/consul-k8s#315
      - id: consul-nodeport-gets
        when: serviceType == 'NodePort' && synced && perPod && (goBool(syncValue, false) || instances >= 50.0)
        message:
          - when: instances == 0.0
            text: >-
              Consul service-sync on a NodePort Service costs {{ rounds }} Consul writes an hour per pod, plus one Node
              read per pod at each endpoint change.
          - text: >-
              Consul service-sync on a NodePort Service costs about {{ instances * rounds }} Consul writes an hour, one
              per pod every {{ timeSpan(interval) }}, plus one Node read per pod ({{ instances }} now) at each endpoint
              change.
        fix: Use type LoadBalancer, or set the annotation to "false".
        path: metadata.annotations["consul.hashicorp.com/service-sync"]
        about:
          mechanism: >-
            Each pod of a NodePort Service is one instance, rewritten at each write interval. Each Service or
            EndpointSlice event also costs one uncached Node read per pod, under a lock that all Services share. The rule
            warns when `service-sync` is true, and otherwise from 50 pods.
          fix: Change the type, or do not sync the Service.
          quiet: "`externalIPs` set; a visible syncer that leaves the Service out."
          source: hashicorp/consul-k8s@a507b1d1e control-plane/catalog/to-consul/resource.go
      - id: consul-sync-unparsed
        impact: notice
        when: goBool(syncValue, true) != goBool(syncValue, false) && 'consul.hashicorp.com/service-sync' in annotations && synced
        path: metadata.annotations["consul.hashicorp.com/service-sync"]
        message: >-
          Consul cannot parse service-sync "{{ syncValue }}", so by default this Service is synced: {{ rounds }} Consul
          writes an hour for each instance.
        fix: Set consul.hashicorp.com/service-sync to "false" or "true".
        about:
          mechanism: A value that is no Go boolean, such as "no" or "off", means the syncer's default, which is to sync.
          fix: Write "false" or "true".
          quiet: '"false", "0" and "F"; a syncer with `-k8s-default-sync=false`.'
          source: hashicorp/consul-k8s@a507b1d1e control-plane/catalog/to-consul/resource.go
