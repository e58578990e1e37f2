apiVersion: v2
name: kubevet
description: Admission webhook that catches selectors matching nothing, sync churn and oversized managedFields
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
keywords: [admission-webhook, policy, label-selector]
