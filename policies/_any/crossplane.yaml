$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: "*"
  kind: "*"
  churn:
    controller: Crossplane
    gate:
      annotations: [crossplane.io/poll-interval]
    let:
      seconds: goSeconds(annotations['crossplane.io/poll-interval'], 0.0)
    rules:
      - id: xp-fast-poll
        # Managed resources share no group, but all of them have spec.forProvider.
        when: >-
          seconds > 0.0 && seconds < 60.0 && field(object, 'spec.forProvider', null) != null
          && annotations[?'crossplane.io/paused'].orValue('') != 'true'
        message: >-
          crossplane.io/poll-interval {{ timeSpan(seconds) }} makes the provider read this resource from its API up to
          {{ 3600.0 / seconds }} times an hour, on crossplane-runtime 2.3 or later.
        fix: Remove the annotation, or set it to 1m or more.
        about:
          mechanism: >-
            A provider built on crossplane-runtime 2.3.0 or later observes a managed resource at the interval in
            `crossplane.io/poll-interval`, unless it sets a floor of its own. The rule warns below one minute.
          fix: Remove the annotation.
          quiet: A value that is not a positive duration, which is ignored; a paused resource; other kinds.
          source: crossplane/crossplane-runtime@4e7ed235 pkg/reconciler/managed/reconciler.go
