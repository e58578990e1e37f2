cases:
  - name: it matches
    object:
      apiVersion: metallb.io/v1beta1
      kind: BGPAdvertisement
      metadata: { name: subject }
      spec: { ipAddressPoolSelectors: [{ matchLabels: { team: shop } }] }
    objects:
      - { apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: { name: main, labels: { team: shop } } }
    expect: []
  - name: the target is a letter off
    object:
      apiVersion: metallb.io/v1beta1
      kind: BGPAdvertisement
      metadata: { name: subject }
      spec: { ipAddressPoolSelectors: [{ matchLabels: { team: shop } }] }
    objects:
      - { apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: { name: main, labels: { team: shops } } }
    expect:
      - { rule: selector/no-match, severity: deny, path: "spec.ipAddressPoolSelectors[0]", contains: "team=shops" }
  - name: both lists are empty
    object:
      apiVersion: metallb.io/v1beta1
      kind: BGPAdvertisement
      metadata: { name: subject }
      spec: { ipAddressPools: [] }
    expect: []
  - name: a named pool makes up for the selector
    object:
      apiVersion: metallb.io/v1beta1
      kind: BGPAdvertisement
      metadata: { name: subject }
      spec: { ipAddressPoolSelectors: [{ matchLabels: { team: shop } }], ipAddressPools: [main] }
    objects: [{ apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: { name: main } }]
    expect: [{ rule: selector/no-match, severity: warn }]
  - name: the only named pool is missing
    object:
      apiVersion: metallb.io/v1beta1
      kind: BGPAdvertisement
      metadata: { name: subject }
      spec: { ipAddressPools: [main] }
    expect: [{ rule: selector/no-match, severity: deny }]
