# What `npm start` takes to be in the cluster. The GrafanaAgent in ../review.json misses it by one label value.
apiVersion: monitoring.grafana.com/v1alpha1
kind: LogsInstance
metadata:
  name: primary
  namespace: monitoring
  labels:
    agent: grafana-agent-logs
spec: {}
