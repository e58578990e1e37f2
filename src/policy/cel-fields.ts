import { createHash } from 'node:crypto';
import { type FieldPath, parsePath, valueAt } from '../model/field-path.ts';
import { isRecord } from '../model/kube-object.ts';

/** The value at a path if it has the fallback's type, and otherwise the fallback. A null fallback takes any type. */
export function fieldOr(root: unknown, path: FieldPath, fallback: unknown): unknown {
  const value = valueAt(root, path);
  if (typeof fallback === 'bigint') return Number.isInteger(value) ? BigInt(value as number) : fallback;
  if (value === undefined) return fallback;
  const sameType = typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
  return sameType || fallback === null ? asCelValue(value) : fallback;
}

/** A path in which `[]` stands for every item of a list, as the paths between those marks. */
export function parseListPath(text: string): FieldPath[] {
  return text.split('[]').map(parsePath);
}

export function collect(root: unknown, [first = [], ...rest]: readonly FieldPath[]): unknown[] {
  let values = [valueAt(root, first)];
  for (const path of rest) values = values.flatMap(itemsOf).map((item) => valueAt(item, path));
  return values.filter((value) => value !== undefined);
}

function itemsOf(list: unknown): unknown[] {
  return Array.isArray(list) ? list : [];
}

/** Every list in a value, at any depth. */
export function listsIn(root: unknown): unknown[][] {
  const lists: unknown[][] = [];
  const pending = [root];
  for (const value of pending) {
    if (Array.isArray(value)) lists.push(value);
    if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) pending.push(part);
  }
  return lists;
}

/** Equal for equal values, whatever the order of their keys. It lets a lookup compare what it must not keep. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, part: unknown): unknown =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return createHash('sha256')
    .update(JSON.stringify(asJson(value), sorted))
    .digest('base64url')
    .slice(0, 12);
}

/** The CEL library tells a value's type by its `constructor`, which is also a valid key of a label or an annotation. */
export function asCelValue(value: unknown): unknown {
  return isRecord(value) && Object.hasOwn(value, 'constructor') ? new Map(Object.entries(value)) : value;
}

/** What a CEL expression gave, as plain JSON. */
export function asJson(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (Array.isArray(value)) return value.map(asJson);
  if (!isRecord(value)) return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, asJson(item)]));
}

/** Null for text that is not JSON. */
export function parseJson(text: string): unknown {
  if (text === '') return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
