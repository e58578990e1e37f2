$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: kustomize.toolkit.fluxcd.io
  kind: Kustomization
  churn:
    controller: Flux
    gate:
      fields: [spec.interval]
    let:
      seconds: goSeconds(field(object, 'spec.interval', ''), 0.0)
      rounds: 3600.0 / seconds
      applied: double(size(field(object, 'status.inventory.entries', [])))
    rules:
      - id: flux-fast-interval
        when: seconds > 0.0 && seconds < 60.0 && !field(object, 'spec.suspend', false)
        message:
          - when: applied > 0.0
            text: >-
              spec.interval {{ timeSpan(seconds) }} makes Flux build this Kustomization up to {{ rounds }} times an hour:
              {{ rounds * applied }} dry-run applies for its {{ applied }} objects.
          - text: >-
              spec.interval {{ timeSpan(seconds) }} makes Flux build this Kustomization up to {{ rounds }} times an hour,
              each time with a dry-run apply of every object.
        fix: Set it to 10m. A new source revision is applied at once anyway.
        about:
          mechanism: >-
            The documented minimum of `spec.interval` is 60 s, but the CRD accepts even milliseconds. Each interval
            costs a build and a dry-run apply of every object.
          fix: Use `10m`.
          quiet: "`1m`; a suspended Kustomization."
          source: fluxcd/kustomize-controller@186fb3b docs/spec/v1/kustomizations.md
