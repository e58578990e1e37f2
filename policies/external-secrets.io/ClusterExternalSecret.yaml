$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: external-secrets.io
  kind: ClusterExternalSecret
  scope: Cluster
  source: external-secrets/external-secrets@cc5bfbc pkg/controllers/clusterexternalsecret
  selectors:
    - path: spec.namespaceSelector
      target: { group: "", kind: Namespace }
    - path: spec.namespaceSelectors[]
      target: { group: "", kind: Namespace }
  churn:
    controller: External Secrets
    gate:
      fields: [spec.externalSecretSpec.refreshInterval]
    let:
      spec: field(object, 'spec.externalSecretSpec', {})
      seconds: >-
        field(spec, 'refreshPolicy', '') in ['OnChange', 'CreatedOnce'] || field(spec, 'target.immutable', false)
        ? 0.0 : goSeconds(field(spec, 'refreshInterval', ''), 0.0)
      entries: size(field(spec, 'data', [])) + size(field(spec, 'dataFrom', []))
      reads: "3600.0 / seconds * double(entries > 0 ? entries : 1)"
      namespaces: { kind: Namespace, ifUnknown: empty }
      selectors: fields(object, 'spec.namespaceSelector') + fields(object, 'spec.namespaceSelectors[]')
      named: field(object, 'spec.namespaces', [])
      matched: double(size(namespaces.filter(n, n.name in named || selectors.exists(s, selects(s, n.labels)))))
    rules:
      - id: eso-fast-refresh
        when: seconds > 0.0 && seconds < 60.0
        message:
          - when: matched > 1.0
            text: >-
              refreshInterval {{ timeSpan(seconds) }} in {{ matched }} namespaces costs about {{ reads * matched }} reads of
              the secret provider an hour.
          - text: >-
              refreshInterval {{ timeSpan(seconds) }} costs about {{ reads }} reads of the secret provider an hour in each
              namespace that this matches.
        fix: Raise spec.externalSecretSpec.refreshInterval; the default is 1h.
properties:
  spec:
    properties:
      namespaceSelector: { $ref: label-selector.schema.json }
      namespaceSelectors: { items: { $ref: label-selector.schema.json } }
