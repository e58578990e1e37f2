$schema: https://json-schema.org/draft/2020-12/schema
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
