{{- /* `lookup` finds nothing without a cluster, so `helm template` still works with no namespace. */}}
{{- if and (eq .Release.Namespace "default") (lookup "v1" "Namespace" "" "default") }}
{{- fail "kubevet never checks its own namespace, so give it one: --namespace kubevet --create-namespace" }}
{{- end }}
{{- if and .Values.hostNetwork (eq (int .Values.port) 10250) }}
{{- fail "with hostNetwork, set port to something other than 10250, which the kubelet has" }}
{{- end }}
{{- $tlsSecret := include "kubevet.tlsSecret" . -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate:
      # On the host's network a node holds one replica, so there may be no room for a spare.
      maxUnavailable: {{ ternary 1 0 .Values.hostNetwork }}
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "kubevet.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "kubevet.selector" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- $annotations := deepCopy .Values.podAnnotations }}
      {{- with .Values.tls.clientCa }}
      {{- $_ := set $annotations "kubevet.dev/client-ca" (sha256sum .) }}
      {{- end }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: kubevet
      # The delay, then the longest review.
      terminationGracePeriodSeconds: {{ add .Values.shutdownDelaySeconds 35 }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      {{- end }}
      {{- include "kubevet.pod" . | nindent 6 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "kubevet.selector" $ | nindent 14 }}
        {{- end }}
      containers:
        - name: kubevet
          {{- include "kubevet.container" . | nindent 10 }}
          args:
            - serve
            - --host=$(POD_IP)
            - --port={{ .Values.port }}
            - --register
            - --namespace=$(POD_NAMESPACE)
            - --service=kubevet
            - --secret=kubevet
            - --lease=kubevet
            - --peers=app.kubernetes.io/name=kubevet,app.kubernetes.io/component=webhook
            - --policy-configmap=kubevet-policies
            - --failure-policy={{ .Values.failurePolicy }}
            - --timeout={{ .Values.timeoutSeconds }}
            - --shutdown-delay={{ .Values.shutdownDelaySeconds }}
            - --log-level={{ .Values.logLevel }}
            - --mode={{ .Values.mode }}
            {{- range $rule, $mode := .Values.ruleModes }}
            - --rule-mode={{ $rule }}={{ $mode }}
            {{- end }}
            {{- range $namespace, $mode := .Values.namespaceModes }}
            - --namespace-mode={{ $namespace }}={{ $mode }}
            {{- end }}
            {{- if .Values.denyBatch }}
            - --deny-batch
            {{- end }}
            {{- if .Values.readSecrets }}
            - --read-secrets
            {{- end }}
            {{- if not .Values.audit }}
            - --no-audit
            {{- end }}
            {{- if $tlsSecret }}
            - --tls-dir=/etc/kubevet/tls
            {{- end }}
            {{- if .Values.tls.clientCa }}
            - --client-ca=/etc/kubevet/client-ca/ca.crt
            {{- end }}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: { apiVersion: v1, fieldPath: status.podIP }
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: { apiVersion: v1, fieldPath: metadata.namespace }
          ports:
            - { name: https, containerPort: {{ .Values.port }} }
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
      {{- if or $tlsSecret .Values.tls.clientCa }}
          volumeMounts:
            {{- if $tlsSecret }}
            - { name: tls, mountPath: /etc/kubevet/tls, readOnly: true }
            {{- end }}
            {{- if .Values.tls.clientCa }}
            - { name: client-ca, mountPath: /etc/kubevet/client-ca, readOnly: true }
            {{- end }}
      volumes:
        {{- if $tlsSecret }}
        - name: tls
          secret: { secretName: {{ $tlsSecret | quote }} }
        {{- end }}
        {{- if .Values.tls.clientCa }}
        - name: client-ca
          configMap: { name: kubevet-client-ca }
        {{- end }}
      {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "kubevet.selector" . | nindent 6 }}
