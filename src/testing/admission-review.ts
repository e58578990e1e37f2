import { randomUUID } from 'node:crypto';
import type { NamespaceOptions } from '../manifests/namespaces.ts';
import { type GroupKind, groupOf, kindOf, versionOf } from '../model/kind.ts';
import type { KubeObject } from '../model/kube-object.ts';
import type { UserInfo } from '../model/review-request.ts';
import { API_VERSION } from '../server/admission-request.ts';
import { builtInPolicies } from './built-in-policies.ts';
import { placed } from './objects.ts';
import { userOf, type Write } from './policy-case.ts';

export interface ReviewOptions extends Write, Pick<NamespaceOptions, 'namespace' | 'policies'> {
  /** The stored object, which makes the review an UPDATE. */
  oldObject?: KubeObject;
  subResource?: string;
  uid?: string;
}

export interface AdmissionReview {
  apiVersion: typeof API_VERSION;
  kind: 'AdmissionReview';
  request: {
    uid: string;
    kind: GroupKind & { version: string };
    resource: { group: string; version: string; resource: string };
    subResource?: string | undefined;
    name?: string | undefined;
    namespace?: string | undefined;
    operation: 'CREATE' | 'UPDATE';
    userInfo: UserInfo;
    object: KubeObject;
    oldObject: KubeObject | null;
    dryRun: boolean;
    options: { apiVersion: string; kind: string; fieldManager?: string | undefined };
  };
}

/** What the API server would send for a write of this object. */
export function admissionReview(written: KubeObject, options: ReviewOptions = {}): AdmissionReview {
  const { namespace, policies = builtInPolicies(), oldObject: old } = options;
  const versions = placed(old ? [written, old] : [written], { namespace, policies });
  const [object, oldObject = null] = versions as [KubeObject, KubeObject?];
  const [group, version] = [groupOf(object.apiVersion), versionOf(object.apiVersion)];
  return {
    apiVersion: API_VERSION,
    kind: 'AdmissionReview',
    request: {
      uid: options.uid ?? randomUUID(),
      kind: { group, version, kind: object.kind },
      resource: { group, version, resource: policies.resourceOf(kindOf(object)) },
      subResource: options.subResource,
      name: object.metadata.name,
      namespace: object.metadata.namespace,
      operation: oldObject ? 'UPDATE' : 'CREATE',
      userInfo: userOf(options),
      object,
      oldObject,
      dryRun: options.dryRun ?? false,
      options: {
        apiVersion: 'meta.k8s.io/v1',
        kind: oldObject ? 'UpdateOptions' : 'CreateOptions',
        fieldManager: options.fieldManager,
      },
    },
  };
}
