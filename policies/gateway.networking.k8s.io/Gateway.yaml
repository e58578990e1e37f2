$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: gateway.networking.k8s.io
  kind: Gateway
  source: kubernetes-sigs/gateway-api@4564255 apis/v1/gateway_types.go
  selectors:
    - path: spec.listeners[].allowedRoutes.namespaces.selector
      target: { group: "", kind: Namespace }
      when: self.?from.orValue('Same') == 'Selector'
properties:
  spec:
    properties:
      listeners:
        items:
          properties:
            allowedRoutes:
              properties:
                namespaces:
                  # With any other "from", the selector is ignored.
                  if: { required: [from], properties: { from: { const: Selector } } }
                  then: { properties: { selector: { $ref: label-selector.schema.json } } }
