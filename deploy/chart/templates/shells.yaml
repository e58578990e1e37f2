{{- /* kubevet fills these in. The chart owns no field that kubevet writes, so upgrades and GitOps leave them alone. */ -}}
apiVersion: v1
kind: Secret
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
{{- range $stage, $wanted := merge (dict "guard" true) .Values.webhooks }}
{{- if $wanted }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ eq $stage "validate" | ternary "Validating" "Mutating" }}WebhookConfiguration
metadata:
  name: kubevet-{{ $stage }}
  labels:
    {{- include "kubevet.labels" $ | nindent 4 }}
{{- end }}
{{- end }}
