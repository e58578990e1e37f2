{{- if .Values.tls.certManager.enabled }}
{{- if not .Values.tls.certManager.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: kubevet-root
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: kubevet-ca
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  isCA: true
  commonName: kubevet CA
  secretName: kubevet-ca
  duration: 87600h
  privateKey: { algorithm: ECDSA, rotationPolicy: Never }
  issuerRef: { name: kubevet-root }
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: kubevet-ca
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  ca: { secretName: kubevet-ca }
{{- end }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
spec:
  secretName: {{ include "kubevet.tlsSecret" . | quote }}
  dnsNames: [kubevet.{{ .Release.Namespace }}.svc]
  privateKey: { algorithm: ECDSA, rotationPolicy: Always }
  issuerRef:
    {{- .Values.tls.certManager.issuerRef | default (dict "name" "kubevet-ca") | toYaml | nindent 4 }}
{{- end }}
{{- with .Values.tls.clientCa }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubevet-client-ca
  {{- include "kubevet.metadata" $ | nindent 2 }}
data:
  ca.crt: {{ quote . }}
{{- end }}
