$schema: https://json-schema.org/draft/2020-12/schema
description: With both lists empty it advertises every pool. Otherwise it advertises their union, which may be nothing.
x-kubevet:
  group: metallb.io
  kind: BGPAdvertisement
  source: metallb/metallb@7938d3f internal/config/config.go
  selectors:
    - path: spec.ipAddressPoolSelectors[]
      target: { group: metallb.io, kind: IPAddressPool }
      required: true
      anyOf: pools
    - path: spec.ipAddressPools[]
      shape: name
      target: { group: metallb.io, kind: IPAddressPool }
      required: true
      anyOf: pools
properties:
  spec: { properties: { ipAddressPoolSelectors: { items: { $ref: label-selector.schema.json } } } }
