import { valueAt } from '../../model/field-path.ts';
import { type KubeObject, labelValue, type ManagedFieldsEntry } from '../../model/kube-object.ts';
import type { PatchOperation } from '../../model/patch.ts';

/** The annotation on an object whose managedFields kubevet removed. */
export const STAMP = 'kubevet.dev/stripped';
/** The manager that is given a stripped object's fields. No tool takes it over. */
export const STRIPPED_MANAGER = 'kubevet-stripped';
/** The manager that the API server gives an untracked object's fields to. Tools take it over and prune its fields. */
export const BEFORE_FIRST_APPLY = 'before-first-apply';
/** An annotation that is owned and never set. No write can take it, so it keeps the restored entry in the list. */
export const RESTORED_MARK = 'kubevet.dev/restored';
/** The stamp of an object that has no owner worth remembering. */
export const PLAIN_STAMP = 'true';
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
export const CLIENT_SIDE_APPLY = 'kubectl-client-side-apply';
/** How the name of each of kubectl's managers begins. */
export const KUBECTL = 'kubectl';
export const HELM_RELEASE = 'meta.helm.sh/release-name';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const STAMP_POINTER = `/metadata/annotations/${STAMP.replace('/', '~1')}`;

export const REMOVE_STAMP: PatchOperation = { op: 'remove', path: STAMP_POINTER };

export function entriesOf(object: KubeObject): readonly ManagedFieldsEntry[] {
  return object.metadata.managedFields ?? [];
}

export function annotationOf(object: KubeObject, name: string): string | undefined {
  return labelValue(object.metadata.annotations, name);
}

export function hasManager(object: KubeObject, manager: string): boolean {
  return entriesOf(object).some((entry) => entry.manager === manager);
}

export function ownsAnnotation(entry: ManagedFieldsEntry, name: string): boolean {
  return valueAt(entry, ['fieldsV1', 'f:metadata', 'f:annotations', `f:${name}`]) !== undefined;
}

/** Past ten managers the API server merges the oldest entries under another name, and the mark moves with them. */
export function isRestored(object: KubeObject): boolean {
  return entriesOf(object).some((entry) => entry.manager === STRIPPED_MANAGER || ownsAnnotation(entry, RESTORED_MARK));
}

/**
 * A stamp beside a list is only a copy, as a ReplicaSet gets from its Deployment. The exception is a list that an
 * apply to /scale began, which no webhook on the object sees.
 */
export function isStripped(object: KubeObject): boolean {
  return annotationOf(object, STAMP) !== undefined && entriesOf(object).every((entry) => entry.subresource === 'scale');
}

export function setStamp(object: KubeObject, value: string): PatchOperation {
  if (object.metadata.annotations) return { op: 'add', path: STAMP_POINTER, value };
  return { op: 'add', path: '/metadata/annotations', value: { [STAMP]: value } };
}

/** Whether the API server would still accept the object's annotations with this stamp among them. */
export function stampFits(object: KubeObject, value: string): boolean {
  const annotations = Object.entries({ ...object.metadata.annotations, [STAMP]: value });
  return annotations.reduce((sum, [name, text]) => sum + Buffer.byteLength(name + text), 0) <= MAX_ANNOTATION_BYTES;
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
