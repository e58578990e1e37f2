# Written by `npm run render` from deploy/chart. Do not edit.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: kubevet
      app.kubernetes.io/component: webhook
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: v1
kind: Secret
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubevet
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
rules:
  # Without create, a configuration that is deleted stays deleted.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [kubevet-validate]
    verbs: [get, list, watch, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [kubevet-mutate, kubevet-guard]
    verbs: [get, list, watch, patch]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - nonResourceURLs: [/openapi/v3, /openapi/v3/*]
    verbs: [get]
  # What the built-in policies look up.
  - apiGroups:
    - ""
    resources:
    - configmaps
    - namespaces
    - pods
    - replicationcontrollers
    - services
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - daemonsets
    - deployments
    - replicasets
    - statefulsets
    verbs:
    - list
    - watch
  - apiGroups:
    - argoproj.io
    resources:
    - applications
    - rollouts
    verbs:
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - jobs
    verbs:
    - list
    - watch
  - apiGroups:
    - cert-manager.io
    resources:
    - certificates
    - clusterissuers
    - issuers
    verbs:
    - list
    - watch
  - apiGroups:
    - cluster.x-k8s.io
    resources:
    - clusters
    - machines
    verbs:
    - list
    - watch
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - list
    - watch
  - apiGroups:
    - external-secrets.io
    resources:
    - clustersecretstores
    - externalsecrets
    - secretstores
    verbs:
    - list
    - watch
  - apiGroups:
    - grafana.integreatly.org
    resources:
    - grafanas
    verbs:
    - list
    - watch
  - apiGroups:
    - kafka.strimzi.io
    resources:
    - kafkaconnects
    - kafkas
    verbs:
    - list
    - watch
  - apiGroups:
    - keycloak.org
    resources:
    - keycloakrealms
    - keycloaks
    verbs:
    - list
    - watch
  - apiGroups:
    - kustomize.toolkit.fluxcd.io
    resources:
    - kustomizations
    verbs:
    - list
    - watch
  - apiGroups:
    - metallb.io
    resources:
    - ipaddresspools
    verbs:
    - list
    - watch
  - apiGroups:
    - monitoring.coreos.com
    resources:
    - alertmanagerconfigs
    - alertmanagers
    - podmonitors
    - probes
    - prometheusagents
    - prometheuses
    - prometheusrules
    - scrapeconfigs
    - servicemonitors
    - thanosrulers
    verbs:
    - list
    - watch
  - apiGroups:
    - monitoring.grafana.com
    resources:
    - grafanaagents
    - integrations
    - logsinstances
    - metricsinstances
    - podlogs
    verbs:
    - list
    - watch
  - apiGroups:
    - networking.istio.io
    resources:
    - workloadentries
    verbs:
    - list
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    verbs:
    - list
    - watch
  - apiGroups:
    - opentelemetry.io
    resources:
    - opentelemetrycollectors
    - targetallocators
    verbs:
    - list
    - watch
  - apiGroups:
    - operator.victoriametrics.com
    resources:
    - vmagents
    - vmalertmanagerconfigs
    - vmalertmanagers
    - vmalerts
    - vmauths
    - vmnodescrapes
    - vmpodscrapes
    - vmprobes
    - vmrules
    - vmscrapeconfigs
    - vmservicescrapes
    - vmsingles
    - vmstaticscrapes
    - vmusers
    verbs:
    - list
    - watch
  # What the audit reviews, and where it reports.
  - apiGroups:
    - ""
    resources:
    - configmaps
    - services
    verbs:
    - list
    - watch
  - apiGroups:
    - addons.cluster.x-k8s.io
    resources:
    - clusterresourcesets
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - daemonsets
    - deployments
    - statefulsets
    verbs:
    - list
    - watch
  - apiGroups:
    - argoproj.io
    resources:
    - applicationsets
    verbs:
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs
    verbs:
    - list
    - watch
  - apiGroups:
    - cert-manager.io
    resources:
    - certificates
    verbs:
    - list
    - watch
  - apiGroups:
    - cluster.x-k8s.io
    resources:
    - machinehealthchecks
    verbs:
    - list
    - watch
  - apiGroups:
    - external-secrets.io
    resources:
    - clusterexternalsecrets
    - clustersecretstores
    - externalsecrets
    - pushsecrets
    verbs:
    - list
    - watch
  - apiGroups:
    - gateway.networking.k8s.io
    resources:
    - gateways
    verbs:
    - list
    - watch
  - apiGroups:
    - grafana.integreatly.org
    resources:
    - grafanaalertrulegroups
    - grafanacontactpoints
    - grafanadashboards
    - grafanadatasources
    - grafanafolders
    - grafanalibrarypanels
    - grafanamanifests
    - grafanamutetimings
    - grafananotificationpolicies
    - grafananotificationtemplates
    verbs:
    - list
    - watch
  - apiGroups:
    - kafka.strimzi.io
    resources:
    - kafkaconnectors
    - kafkanodepools
    - kafkarebalances
    - kafkatopics
    - kafkausers
    verbs:
    - list
    - watch
  - apiGroups:
    - keycloak.org
    resources:
    - keycloakbackups
    - keycloakclients
    - keycloakrealms
    - keycloakusers
    verbs:
    - list
    - watch
  - apiGroups:
    - kustomize.toolkit.fluxcd.io
    resources:
    - kustomizations
    verbs:
    - list
    - watch
  - apiGroups:
    - metallb.io
    resources:
    - bgpadvertisements
    - l2advertisements
    verbs:
    - list
    - watch
  - apiGroups:
    - monitoring.coreos.com
    resources:
    - alertmanagerconfigs
    - alertmanagers
    - podmonitors
    - probes
    - prometheusagents
    - prometheuses
    - prometheusrules
    - scrapeconfigs
    - servicemonitors
    - thanosrulers
    verbs:
    - list
    - watch
  - apiGroups:
    - monitoring.grafana.com
    resources:
    - grafanaagents
    - integrations
    - logsinstances
    - metricsinstances
    - podlogs
    verbs:
    - list
    - watch
  - apiGroups:
    - networking.istio.io
    resources:
    - destinationrules
    - envoyfilters
    - gateways
    - serviceentries
    - sidecars
    verbs:
    - list
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - networkpolicies
    verbs:
    - list
    - watch
  - apiGroups:
    - opentelemetry.io
    resources:
    - opentelemetrycollectors
    - targetallocators
    verbs:
    - list
    - watch
  - apiGroups:
    - operator.victoriametrics.com
    resources:
    - vmagents
    - vmalertmanagerconfigs
    - vmalertmanagers
    - vmalerts
    - vmauths
    - vmnodescrapes
    - vmpodscrapes
    - vmprobes
    - vmrules
    - vmscrapeconfigs
    - vmservicescrapes
    - vmsingles
    - vmstaticscrapes
    - vmusers
    verbs:
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - list
    - watch
  - apiGroups:
    - security.istio.io
    resources:
    - authorizationpolicies
    - peerauthentications
    - requestauthentications
    verbs:
    - list
    - watch
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [openreports.io]
    resources: [reports, clusterreports]
    resourceNames: [kubevet]
    verbs: [list, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubevet
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubevet }
subjects:
  - { kind: ServiceAccount, name: kubevet, namespace: "kubevet" }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [kubevet]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [kubevet-policies]
    verbs: [get]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kubevet]
    verbs: [get, update]
  # A GitOps tool may leave Leases out, and an administrator may delete one to force an election.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: kubevet }
subjects:
  - { kind: ServiceAccount, name: kubevet, namespace: "kubevet" }
---
apiVersion: v1
kind: Service
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/component: webhook
  ports:
    - { name: https, port: 10250, targetPort: https }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      # On the host's network a node holds one replica, so there may be no room for a spare.
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: kubevet
      app.kubernetes.io/component: webhook
  template:
    metadata:
      labels:
        app.kubernetes.io/component: webhook
        app.kubernetes.io/name: kubevet
    spec:
      serviceAccountName: kubevet
      # The delay, then the longest review.
      terminationGracePeriodSeconds: 45
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: kubevet
              app.kubernetes.io/component: webhook
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: kubevet
              app.kubernetes.io/component: webhook
      containers:
        - name: kubevet
          image: "kubevet:0.1.0"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 380Mi
            requests:
              cpu: 50m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          args:
            - serve
            - --host=$(POD_IP)
            - --port=10250
            - --register
            - --namespace=$(POD_NAMESPACE)
            - --service=kubevet
            - --secret=kubevet
            - --lease=kubevet
            - --peers=app.kubernetes.io/name=kubevet,app.kubernetes.io/component=webhook
            - --policy-configmap=kubevet-policies
            - --failure-policy=Ignore
            - --timeout=5
            - --shutdown-delay=10
            - --log-level=info
            - --mode=enforce
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: { apiVersion: v1, fieldPath: status.podIP }
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: { apiVersion: v1, fieldPath: metadata.namespace }
          ports:
            - { name: https, containerPort: 10250 }
          startupProbe:
            httpGet: { scheme: HTTPS, port: https, path: /healthz }
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 120
          readinessProbe:
            httpGet: { scheme: HTTPS, port: https, path: /readyz }
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { scheme: HTTPS, port: https, path: /healthz }
            timeoutSeconds: 5
            failureThreshold: 6
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: kubevet-guard
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: kubevet-mutate
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: kubevet-validate
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kubevet
  namespace: "kubevet"
  labels:
    app.kubernetes.io/name: kubevet
    app.kubernetes.io/instance: "kubevet"
    app.kubernetes.io/version: "0.1.0"
