apiVersion: v1
kind: Namespace
metadata:
  name: kubevet
  labels:
    pod-security.kubernetes.io/enforce: restricted
