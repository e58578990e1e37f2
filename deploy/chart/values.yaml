image:
  # No image is published. Build the Dockerfile, push it, and name it here.
  repository: kubevet
  # The chart's appVersion when empty. It may end in @sha256:<digest>.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# enforce, warn or "off". Quote "off", which YAML otherwise reads as false.
mode: enforce
# By rule or family, such as {selector/no-match: warn, churn/*: "off"}.
ruleModes: {}
# By namespace, such as {sandbox: warn}.
namespaceModes: {}
# Denies Helm, GitOps and controllers as it denies kubectl.
denyBatch: false
# Checks selectors and lookups that target Secrets. It grants list and watch on every Secret.
readSecrets: false
# Reviews stored objects in the background, and posts Events and Reports.
audit: true

# Your own policy files by name, reloaded live: --set-file 'policies.Widget\.yaml=Widget.yaml'
# When this is empty you may manage the ConfigMap kubevet-policies yourself.
policies: {}
rbac:
  # Added to the ClusterRole, for the kinds that your own policies name.
  extraRules: []

# What a write meets when validation is down: Ignore or Fail.
failurePolicy: Ignore
timeoutSeconds: 5
# False removes that webhook. The guard has no switch: it protects objects that are already stripped.
webhooks:
  validate: true
  mutate: true

# With none of these set, kubevet issues and rotates its own certificate.
tls:
  # A Secret of yours with tls.crt, tls.key and ca.crt, for kubevet.<namespace>.svc.
  secretName: ""
  certManager:
    enabled: false
    # When empty, the chart makes a private CA.
    issuerRef: {}
  # PEM. Reviews are then answered only for a client certificate that this CA signed.
  clientCa: ""

replicas: 2
# Private GKE clusters let the API server reach only 443 and 10250.
port: 10250
# For control planes that cannot reach pod addresses. The kubelet has 10250, so choose another port.
hostNetwork: false
# How long a replica serves on after SIGTERM, while traffic is routed away.
shutdownDelaySeconds: 10
logLevel: info
resources:
  requests: { cpu: 50m, memory: 128Mi }
  limits: { memory: 380Mi }
# On OpenShift, set runAsUser and runAsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile: { type: RuntimeDefault }
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: { kubernetes.io/os: linux }
tolerations: []
affinity: {}

networkPolicy:
  enabled: false
  # Who may connect besides the replicas: the API server's addresses and Prometheus. Anyone when empty.
  from: []
serviceMonitor:
  enabled: false
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
dashboard:
  enabled: false
  labels: { grafana_dashboard: "1" }
