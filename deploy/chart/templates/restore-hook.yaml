{{- /* Without the guard, a server-side apply to a stripped object can delete other writers' fields. */ -}}
{{- define "kubevet.restoreAccess" -}}
name: kubevet-restore
labels:
  {{- include "kubevet.labels" . | nindent 2 }}
annotations:
  helm.sh/hook: pre-delete
  helm.sh/hook-weight: "-1"
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded,hook-failed
{{- end -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: {{ .Release.Namespace | quote }}
  {{- include "kubevet.restoreAccess" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "kubevet.restoreAccess" . | nindent 2 }}
rules:
  # A stripped object outlives the policy that stripped it, so it can be of any kind.
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [get, list, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [kubevet-mutate]
    verbs: [delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "kubevet.restoreAccess" . | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubevet-restore }
subjects:
  - { kind: ServiceAccount, name: kubevet-restore, namespace: {{ .Release.Namespace | quote }} }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: kubevet-restore
  {{- include "kubevet.metadata" . | nindent 2 }}
  annotations:
    helm.sh/hook: pre-delete
    # A Job that failed stays, for its log.
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 1
  template:
    metadata:
      labels:
        {{- $labels := dict "app.kubernetes.io/name" "kubevet" "app.kubernetes.io/component" "restore" }}
        {{- merge $labels .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: kubevet-restore
      restartPolicy: Never
      {{- include "kubevet.pod" . | nindent 6 }}
      containers:
        - name: restore
          {{- include "kubevet.container" . | nindent 10 }}
          args: [restore, --stop-stripping, kubevet-mutate]
