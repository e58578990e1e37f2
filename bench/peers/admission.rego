package system

main := {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}

response := {"uid": input.request.uid, "allowed": true} if {
	data.selector.matched
} else := {
	"uid": input.request.uid,
	"allowed": false,
	"status": {"code": 403, "message": "spec.logs.instanceSelector matches no LogsInstance"},
}
