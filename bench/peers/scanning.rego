# data.inventory is laid out as Gatekeeper replicates objects. The scan stops at the first match.
package selector

matched if {
	wanted := input.request.object.spec.logs.instanceSelector.matchLabels
	instances := data.inventory.namespace[input.request.namespace]["monitoring.grafana.com/v1alpha1"].LogsInstance
	object.subset(instances[_].metadata.labels, wanted)
}
