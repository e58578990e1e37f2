import { setField } from '../manifests/yaml-value.ts';
import { type FieldPath, valueAt } from '../model/field-path.ts';
import { isRecord, type KubeObject } from '../model/kube-object.ts';
import type { PatchOperation } from '../model/patch.ts';

/** A list of operations, or an AdmissionResponse, whose `patch` is in base64. */
export type Patch = readonly PatchOperation[] | { patch?: string | undefined };

/** A patched copy. Throws for an operation that RFC 6902 refuses. */
export function applyPatch<Patched extends KubeObject>(object: Patched, patch: Patch): Patched {
  // Through JSON, so that two fields that share a value stop sharing it.
  const root = { document: JSON.parse(JSON.stringify(object)) };
  for (const operation of operationsIn(patch)) apply(root, operation);
  return root.document;
}

function operationsIn(patch: Patch): readonly PatchOperation[] {
  if (Array.isArray(patch)) return structuredClone(patch);
  const encoded = 'patch' in patch ? patch.patch : undefined;
  return encoded ? JSON.parse(Buffer.from(encoded, 'base64').toString()) : [];
}

function apply(root: object, operation: PatchOperation): void {
  const steps = `document${operation.path}`.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const key = steps.pop() as string;
  const parent = steps.reduce<unknown>((value, step) => valueAt(value, stepInto(value, step)), root);
  const applied = Array.isArray(parent)
    ? applyToList(parent, key, operation)
    : isRecord(parent) && applyToMap(parent, key, operation);
  if (!applied) throw new Error(`cannot ${operation.op} ${operation.path}: the object has no such place`);
}

function stepInto(value: unknown, step: string): FieldPath {
  return [Array.isArray(value) ? positionOf(step) : step];
}

function positionOf(step: string): number {
  return /^(0|[1-9]\d*)$/.test(step) ? Number(step) : Number.POSITIVE_INFINITY;
}

function applyToList(list: unknown[], key: string, operation: PatchOperation): boolean {
  const position = key === '-' ? list.length : positionOf(key);
  if (position > (operation.op === 'add' ? list.length : list.length - 1)) return false;
  if (operation.op === 'remove') list.splice(position, 1);
  else list.splice(position, operation.op === 'add' ? 0 : 1, operation.value);
  return true;
}

function applyToMap(map: Record<string, unknown>, key: string, operation: PatchOperation): boolean {
  if (operation.op !== 'add' && !Object.hasOwn(map, key)) return false;
  if (operation.op === 'remove') delete map[key];
  else setField(map, key, operation.value);
  return true;
}
