cases:
  - name: a Widget with an owner passes
    object:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: small }
      spec: { owner: shop }
    expect: []

  - name: a Widget with no owner is denied
    object:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: small }
      spec: {}
    expect:
      - { rule: schema/required, severity: deny, path: spec.owner }
