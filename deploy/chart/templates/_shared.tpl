{{/* Names are fixed: a cluster has one kubevet, and Helm refuses a second release that claims them. */}}

{{- define "kubevet.labels" -}}
app.kubernetes.io/name: kubevet
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- define "kubevet.selector" -}}
app.kubernetes.io/name: kubevet
app.kubernetes.io/component: webhook
{{- end }}

{{/* What follows `name` in the metadata of a namespaced object. */}}
{{- define "kubevet.metadata" -}}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "kubevet.labels" . | nindent 2 }}
{{- end }}

{{/* The Secret that someone else fills with a certificate. Empty when kubevet issues its own. */}}
{{- define "kubevet.tlsSecret" -}}
{{ .Values.tls.secretName | default (ternary "kubevet-tls" "" .Values.tls.certManager.enabled) }}
{{- end }}

{{- define "kubevet.pod" -}}
enableServiceLinks: false
{{- range $key := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- with get $.Values $key }}
{{ dict $key . | toYaml }}
{{- end }}
{{- end }}
securityContext:
  {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- end }}

{{- define "kubevet.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
resources:
  {{- toYaml .Values.resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}
