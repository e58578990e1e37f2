- id: kubevet
  name: kubevet
  description: Finds selectors that match nothing, sync churn and policy violations in Kubernetes manifests.
  language: node
  entry: kubevet check
  args: [.]
  # A selector's target is often in a file that did not change, so the whole bundle is read.
  pass_filenames: false
  files: \.(ya?ml|json)$
