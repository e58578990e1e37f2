# data.index[namespace][key][value] lists the labels of each instance that has the pair.
package selector

matched if {
	wanted := input.request.object.spec.logs.instanceSelector.matchLabels
	some key, value in wanted
	some labels in data.index[input.request.namespace][key][value]
	object.subset(labels, wanted)
}
