cases:
  - name: each selector matches
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMSingle
      metadata: { name: subject }
      spec:
        serviceScrapeSelector: { matchLabels: { team: shop } }
        podScrapeSelector: { matchLabels: { team: shop } }
        probeSelector: { matchLabels: { team: shop } }
        nodeScrapeSelector: { matchLabels: { team: shop } }
        staticScrapeSelector: { matchLabels: { team: shop } }
        scrapeConfigSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMServiceScrape
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMPodScrape
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMProbe
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMNodeScrape
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMStaticScrape
        metadata: { name: main, labels: { team: shop } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMScrapeConfig
        metadata: { name: main, labels: { team: shop } }
    expect: []
  - name: each target is a letter off
    object:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMSingle
      metadata: { name: subject }
      spec:
        serviceScrapeSelector: { matchLabels: { team: shop } }
        podScrapeSelector: { matchLabels: { team: shop } }
        probeSelector: { matchLabels: { team: shop } }
        nodeScrapeSelector: { matchLabels: { team: shop } }
        staticScrapeSelector: { matchLabels: { team: shop } }
        scrapeConfigSelector: { matchLabels: { team: shop } }
    objects:
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMServiceScrape
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMPodScrape
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMProbe
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMNodeScrape
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMStaticScrape
        metadata: { name: main, labels: { team: shops } }
      - apiVersion: operator.victoriametrics.com/v1beta1
        kind: VMScrapeConfig
        metadata: { name: main, labels: { team: shops } }
    expect:
      - { rule: selector/no-match, severity: warn, path: spec.serviceScrapeSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.podScrapeSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.probeSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.nodeScrapeSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.staticScrapeSelector, contains: "team=shops" }
      - { rule: selector/no-match, severity: warn, path: spec.scrapeConfigSelector, contains: "team=shops" }
