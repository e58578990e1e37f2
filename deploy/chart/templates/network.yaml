apiVersion: v1
kind: Service
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "kubevet.selector" . | nindent 4 }}
  ports:
    - { name: https, port: {{ .Values.port }}, targetPort: https }
{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "kubevet.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: {{ .Values.port }}
      {{- with .Values.networkPolicy.from }}
      from:
        - podSelector:
            matchLabels:
              {{- include "kubevet.selector" $ | nindent 14 }}
        {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
