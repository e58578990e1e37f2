$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  Installers that choose their own order, or dry-run a whole stage before they store any of it. A denial would stop
  them for good, so a required selector that matches nothing only warns on their writes.
x-kubevet:
  group: "*"
  kind: "*"
  batchWriters:
    - name: Helm
      fieldManagers: [helm, helm-controller]
      labels: { app.kubernetes.io/managed-by: Helm }
      annotations: [meta.helm.sh/release-name, helm.sh/hook]
    - name: Flux
      fieldManagers: [kustomize-controller, flux, flux-operator]
      labels: { kustomize.toolkit.fluxcd.io/name: "*", helm.toolkit.fluxcd.io/name: "*" }
    - name: Argo CD
      fieldManagers: [argocd*]
      labels: { argocd.argoproj.io/instance: "*" }
      annotations: [argocd.argoproj.io/tracking-id]
    - name: Pulumi
      fieldManagers: [pulumi*]
      labels: { app.kubernetes.io/managed-by: pulumi }
    - name: Terraform
      fieldManagers: [Terraform, terraform*, HashiCorp]
    - name: kapp
      fieldManagers: [kapp, kapp-controller]
      labels: { kapp.k14s.io/app: "*" }
    - name: Velero
      fieldManagers: [velero*]
      labels: { velero.io/restore-name: "*" }
