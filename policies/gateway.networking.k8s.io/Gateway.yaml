$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: gateway.networking.k8s.io
  kind: Gateway
  source: kubernetes-sigs/gateway-api@4564255 apis/v1/gateway_types.go
  selectors:
    - path: spec.listeners[].allowedRoutes.namespaces.selector
      target: { group: "", kind: Namespace }
      when: self.?from.orValue('Same') == 'Selector'
