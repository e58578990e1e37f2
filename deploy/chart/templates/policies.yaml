{{- with .Values.policies }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubevet-policies
  {{- include "kubevet.metadata" $ | nindent 2 }}
data:
  {{- range $file, $policy := . }}
  {{- dict $file (kindIs "string" $policy | ternary $policy (toPrettyJson $policy)) | toYaml | nindent 2 }}
  {{- end }}
{{- end }}
