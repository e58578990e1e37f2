groups:
  - name: kubevet
    rules:
      - alert: KubevetDown
        expr: absent(kubevet_policies)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No kubevet replica is being scraped.
          description: Writes follow the failure policy, and server-side applies to stripped objects are refused.
      - alert: KubevetUnreachable
        expr: sum by (name) (rate(apiserver_admission_webhook_fail_open_count{name=~".*kubevet.dev"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The API server cannot call {{ $labels.name }}, and admits writes unchecked.
          description: Look for a firewall or a NetworkPolicy between the control plane and the pods.
      - alert: KubevetBlockingWrites
        expr: >-
          sum by (name) (rate(apiserver_admission_webhook_rejection_count{name=~".*kubevet.dev",
          error_type="calling_webhook_error"}[5m])) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The API server cannot call {{ $labels.name }}, and refuses writes.
          description: Bring the pods back, or use the emergency removal.
      - alert: KubevetReviewsFailing
        expr: sum by (code) (rate(kubevet_http_errors_total{code=~"400|413|5.."}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: kubevet answers reviews with HTTP {{ $labels.code }}.
          description: Those writes follow the failure policy. The log has the cause of each 500.
      - alert: KubevetSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(kubevet_review_duration_seconds_bucket[5m]))) > 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of reviews take more than a second.
          description: Look for CPU throttling, or a slow API server behind the live reads.
      - alert: KubevetWebhookMissing
        expr: max by (stage) (kubevet_webhook_registered{stage!=""}) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: kubevet's {{ $labels.stage }} webhook is removed or out of date.
          description: The leader's log says why it cannot register. A helm upgrade brings back a deleted configuration.
      - alert: KubevetNoLeader
        expr: sum(kubevet_leader) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No kubevet replica holds the Lease.
          description: Registration, certificate rotation and the audit have stopped. Reviews go on.
      - alert: KubevetPolicyBroken
        expr: max(kubevet_policy_load_failed) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A kubevet policy does not load.
          description: The last good set is in use. The log names the file, the field and the reason.
      - alert: KubevetInventoryStale
        expr: max by (kind) (kubevet_inventory_staleness_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: kubevet's watch of {{ $labels.kind }} has been silent for 15 minutes.
          description: The role may lack list and watch on this kind. The log has the API server's answer.
      - alert: KubevetAuditFailing
        expr: max by (kind) (kubevet_audit_failing) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: kubevet's audit cannot read {{ $labels.kind }}.
          description: The role may lack list and watch on this kind. The leader's log has the API server's answer.
      - alert: KubevetControllersFighting
        expr: sum by (rule) (rate(kubevet_churn_flips_total[15m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Two controllers keep taking an object from each other ({{ $labels.rule }}).
          description: The "warned" lines in kubevet's log name the object and the writers.
      - alert: KubevetCertificateExpiring
        expr: min(kubevet_certificate_expiry_timestamp_seconds) - time() < 7 * 86400
        for: 1h
        labels: { severity: critical }
        annotations:
          summary: kubevet's certificate expires within a week.
          description: Rotation has not happened. Check the leader's log, or whatever issues your certificate.
