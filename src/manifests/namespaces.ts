import { valueAt } from '../model/field-path.ts';
import { type KindKey, kindKey, kindOf } from '../model/kind.ts';
import type { KubeObject } from '../model/kube-object.ts';
import { type PolicySet, perKind } from '../policy/policy-set.ts';

export type Scope = 'Namespaced' | 'Cluster';

export interface NamespaceOptions {
  /** For objects that name none. The default is `default`. */
  namespace?: string | undefined;
  policies?: PolicySet | undefined;
  /** What a cluster says about a kind, which beats every other source. */
  scopeOf?: ((kind: KindKey) => Scope | undefined) | undefined;
}

/** Kubernetes' own cluster-scoped kinds, by group. */
const CLUSTER_SCOPED: Readonly<Record<string, string>> = {
  '': 'ComponentStatus Namespace Node PersistentVolume',
  'admissionregistration.k8s.io':
    'MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration ' +
    'ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration',
  'apiextensions.k8s.io': 'CustomResourceDefinition',
  'apiregistration.k8s.io': 'APIService',
  'certificates.k8s.io': 'CertificateSigningRequest ClusterTrustBundle',
  'flowcontrol.apiserver.k8s.io': 'FlowSchema PriorityLevelConfiguration',
  'gateway.networking.k8s.io': 'GatewayClass',
  'networking.k8s.io': 'IPAddress IngressClass ServiceCIDR',
  'node.k8s.io': 'RuntimeClass',
  'rbac.authorization.k8s.io': 'ClusterRole ClusterRoleBinding',
  'resource.k8s.io': 'DeviceClass DeviceTaintRule ResourceSlice',
  'scheduling.k8s.io': 'PriorityClass',
  'snapshot.storage.k8s.io': 'VolumeSnapshotClass VolumeSnapshotContent',
  'storage.k8s.io': 'CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass',
};

/** Puts each object where the API server would: a cluster-scoped one in no namespace, any other in its own or the default. */
export function assignNamespaces(objects: readonly KubeObject[], options: NamespaceOptions): void {
  const { namespace = 'default', policies, scopeOf } = options;
  const defined = definedScopes(objects);
  const isClusterScoped = perKind(
    (kind) => (scopeOf?.(kind) ?? defined.get(kind) ?? policies?.scopeOf(kind)) === 'Cluster',
  );
  // The metadata is replaced, not changed: an alias may share it with a pod template.
  for (const object of objects) {
    if (isClusterScoped(kindOf(object))) {
      const { namespace: _ignored, ...metadata } = object.metadata;
      object.metadata = metadata;
    } else if (!object.metadata.namespace) object.metadata = { ...object.metadata, namespace };
  }
}

function definedScopes(objects: readonly KubeObject[]): Map<KindKey, unknown> {
  const scopes = new Map<KindKey, unknown>();
  for (const [group, kinds] of Object.entries(CLUSTER_SCOPED)) {
    for (const kind of kinds.split(' ')) scopes.set(kindKey({ group, kind }), 'Cluster');
  }
  for (const { kind: ownKind, spec } of objects) {
    if (ownKind !== 'CustomResourceDefinition') continue;
    const [group, kind] = [valueAt(spec, ['group']), valueAt(spec, ['names', 'kind'])];
    if (typeof group !== 'string' || typeof kind !== 'string') continue;
    scopes.set(kindKey({ group, kind }), valueAt(spec, ['scope']));
  }
  return scopes;
}
