# For conftest --combine. Each kind's labels are indexed once, by namespace and pair.
package main

objects := [document.contents | some document in input]

service_labels[service.metadata.namespace][key][value] contains service.metadata.labels if {
	some service in objects
	service.kind == "Service"
	some key, value in service.metadata.labels
}

pod_labels[workload.metadata.namespace][key][value] contains workload.spec.template.metadata.labels if {
	some workload in objects
	workload.kind == "Deployment"
	some key, value in workload.spec.template.metadata.labels
}

deny contains monitor.metadata.name if {
	index := service_labels
	some monitor in objects
	monitor.kind == "ServiceMonitor"
	wanted := monitor.spec.selector.matchLabels
	[] == [1 | some key, value in wanted; object.subset(index[monitor.metadata.namespace][key][value][_], wanted)]
}

warn contains service.metadata.name if {
	index := pod_labels
	some service in objects
	service.kind == "Service"
	wanted := service.spec.selector
	[] == [1 | some key, value in wanted; object.subset(index[service.metadata.namespace][key][value][_], wanted)]
}
