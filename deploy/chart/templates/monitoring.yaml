{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: kubevet
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "kubevet.labels" . | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: kubevet }
  endpoints:
    - port: https
      scheme: https
      tlsConfig:
        serverName: kubevet.{{ .Release.Namespace }}.svc
        ca:
          secret: { name: {{ include "kubevet.tlsSecret" . | default "kubevet" | quote }}, key: ca.crt }
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: kubevet
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "kubevet.labels" . | fromYaml) .Values.prometheusRule.labels | toYaml | nindent 4 }}
spec:
  {{- $alerts := .Files.Get "files/alerts.yaml" }}
  {{- range $stage, $wanted := .Values.webhooks }}
  {{- if not $wanted }}
  {{- $alerts = replace "kubevet_webhook_registered{" (printf "kubevet_webhook_registered{stage!=%q," $stage) $alerts }}
  {{- end }}
  {{- end }}
  {{- $alerts | trim | nindent 2 }}
{{- end }}
{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubevet-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "kubevet.labels" . | fromYaml) .Values.dashboard.labels | toYaml | nindent 4 }}
data:
  kubevet.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
