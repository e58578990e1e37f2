cases:
  - name: a store matches
    object: &backup
      apiVersion: example.com/v1
      kind: Backup
      metadata: { name: nightly }
      spec: { schedule: "@daily", storeSelector: { matchLabels: { tier: cold } } }
    objects:
      - { apiVersion: example.com/v1, kind: BackupStore, metadata: { name: tape, labels: { tier: cold } } }
    expect: []
  - name: the store's label differs in letter case
    object: *backup
    objects:
      - { apiVersion: example.com/v1, kind: BackupStore, metadata: { name: tape, labels: { tier: Cold } } }
    expect:
      - { rule: selector/no-match, severity: deny, contains: tier=Cold }
