$schema: https://json-schema.org/draft/2020-12/schema
x-kubevet:
  group: cert-manager.io
  kind: Certificate
  churn:
    controller: cert-manager
    gate:
      fields: [spec.secretName]
    let:
      outdated:
        kind: Deployment.apps
        let:
          images: fields(object, 'spec.template.spec.containers[].image').filter(i, i.contains('cert-manager-controller'))
        where: size(images) > 0 && versionIn(imageVersion(images[0]), '<1.13.2')
        keep: { version: "imageVersion(images[0])" }
        find: { limit: 1 }
      wanted: &wanted >-
        fingerprint(['commonName', 'dnsNames', 'ipAddresses', 'uris', 'emailAddresses', 'issuerRef.name']
        .map(path, field(object, 'spec.' + path, null)))
      sharers:
        kind: Certificate.cert-manager.io
        key: objectNamespace + '/' + field(object, 'spec.secretName', '')
        keep: { wanted: *wanted }
        find: { key: "objectNamespace + '/' + field(object, 'spec.secretName', '')", limit: 20 }
      rivals: sharers.filter(other, other.wanted != wanted)
    rules:
      - id: cert-shared-secret
        impact: loop
        when: size(outdated) > 0 && size(rivals) > 0
        message: >-
          This Certificate and {{ rivals[0].name }} want different contents in Secret {{ object.spec.secretName }}, so
          cert-manager {{ outdated[0].version }} reissues them in turn, without end.
        fix: Give each Certificate its own spec.secretName.
        about:
          mechanism: >-
            Before 1.13.2, each of two differing Certificates with one `secretName` finds the other's certificate there and
            issues its own again.
          fix: Use separate Secrets.
          quiet: 1.13.2 or later; no visible controller.
          source: cert-manager/cert-manager@2d0d7f7f7 pkg/controller/certificates/trigger
