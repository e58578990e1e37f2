{{- $derived := .Files.Get "files/rules.yaml" | fromYaml -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubevet
  labels:
    {{- include "kubevet.labels" . | nindent 4 }}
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
  {{- toYaml $derived.admission | nindent 2 }}
  {{- if .Values.audit }}
  # What the audit reviews, and where it reports.
  {{- toYaml $derived.audit | nindent 2 }}
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [openreports.io]
    resources: [reports, clusterreports]
    resourceNames: [kubevet]
    verbs: [list, create, patch, delete]
  {{- end }}
  {{- if .Values.readSecrets }}
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
  {{- end }}
  {{- with .Values.rbac.extraRules }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kubevet
  {{- include "kubevet.metadata" . | nindent 2 }}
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
{{- range list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ . }}Binding
metadata:
  name: kubevet
  {{- if eq . "Role" }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
  labels:
    {{- include "kubevet.labels" $ | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ . }}, name: kubevet }
subjects:
  - { kind: ServiceAccount, name: kubevet, namespace: {{ $.Release.Namespace | quote }} }
{{- end }}
