anchors:
  - &gateway { apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: { name: subject } }
  - &for-shop
    <<: *gateway
    spec:
      listeners: [{ allowedRoutes: { namespaces: { from: Selector, selector: { matchLabels: { team: shop } } } } }]
  - &no-values { matchExpressions: [{ key: team, operator: In }] }
cases:
  - name: it matches
    object: *for-shop
    objects: [{ apiVersion: v1, kind: Namespace, metadata: { name: main, labels: { team: shop } } }]
    expect: []
  - name: the target is a letter off
    object: *for-shop
    objects: [{ apiVersion: v1, kind: Namespace, metadata: { name: main, labels: { team: shops } } }]
    expect:
      - rule: selector/no-match
        severity: warn
        path: spec.listeners[0].allowedRoutes.namespaces.selector
        contains: team=shops
  - name: In without values
    object:
      <<: *gateway
      spec: { listeners: [{ allowedRoutes: { namespaces: { from: Selector, selector: *no-values } } }] }
    expect: [{ rule: schema/required, severity: deny }, { rule: selector/unsatisfiable, severity: deny }]
  - name: a selector that "from" does not ask for is ignored
    object:
      <<: *gateway
      spec:
        listeners:
          - allowedRoutes: { namespaces: { from: All, selector: *no-values } }
          - allowedRoutes: { namespaces: { selector: *no-values } }
    expect: []
