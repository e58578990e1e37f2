import { isRecord } from './kube-object.ts';
import { quote } from './text.ts';

const TEXT_FIELDS = ['name', 'generateName', 'namespace', 'uid', 'resourceVersion', 'deletionTimestamp'];
const TEXT_MAPS = ['labels', 'annotations'];
const OBJECT_LISTS = ['ownerReferences', 'managedFields'];

/** Why `value` is not a KubeObject, or undefined when it is one. A null field counts as absent, as it does in Go. */
export function shapeProblem(value: unknown): string | undefined {
  if (!isRecord(value)) return 'it is not an object';
  if (typeof value.apiVersion !== 'string' || value.apiVersion === '') return 'apiVersion must be a non-empty string';
  if (typeof value.kind !== 'string' || value.kind === '') return 'kind must be a non-empty string';
  if (!isRecord(value.metadata)) return 'metadata must be an object';
  return metadataProblem(value.metadata);
}

function metadataProblem(metadata: Record<string, unknown>): string | undefined {
  for (const field of TEXT_FIELDS) {
    if (typeof (metadata[field] ?? '') !== 'string') return `metadata.${field} must be a string`;
  }
  for (const field of TEXT_MAPS) {
    const problem = textMapProblem(field, metadata[field]);
    if (problem) return problem;
  }
  for (const field of OBJECT_LISTS) {
    const list = metadata[field] ?? [];
    if (!Array.isArray(list) || !list.every(isRecord)) return `metadata.${field} must be a list of objects`;
  }
  return undefined;
}

function textMapProblem(field: string, map: unknown): string | undefined {
  if (map === undefined || map === null) return undefined;
  if (!isRecord(map)) return `metadata.${field} must be a map of strings`;
  for (const key in map) {
    if (typeof (map[key] ?? '') !== 'string') return `metadata.${field}[${quote(key)}] must be a string; quote it`;
  }
  return undefined;
}
