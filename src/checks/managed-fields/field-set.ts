import { groupBy } from '../../model/group-by.ts';
import { isRecord, type ManagedFieldsEntry } from '../../model/kube-object.ts';
import type { Field } from './field.ts';
import type { Shape } from './list-keys.ts';

/** Every field that can have an owner, with its value as canonical JSON. A container's value is empty. */
export type FieldValues = ReadonlyMap<Field, string>;

type Keys = NonNullable<Shape['keys']>;
type Rank = (string | number)[];
type Tree = { [step: string]: Tree };

const OWNED_METADATA = ['annotations', 'finalizers', 'generateName', 'labels', 'ownerReferences'];
const NOT_CONTENT = new Set(['apiVersion', 'kind', 'metadata']);
const UNDESCRIBED: Shape = {};

/** The fields that the API server would give to whoever created this object. */
export function fieldsOf(object: Readonly<Record<string, unknown>>, root: Shape, top: Field): Map<Field, string> {
  const found = new Map<Field, string>();
  const visit = (field: Field, value: unknown, shape: Shape): void => {
    if (Array.isArray(value) && shape.keys) {
      found.set(field, '');
      visitItems(field, value, shape.keys, shape.items ?? UNDESCRIBED);
    } else if (isRecord(value) && !shape.atomic) {
      found.set(field, '');
      for (const name of Object.keys(value)) visit(field.child(`f:${name}`), value[name], shapeOfField(shape, name));
    } else found.set(field, canonical(value));
  };
  const visitItems = (list: Field, items: readonly unknown[], keys: Keys, shape: Shape): void => {
    for (const [step, namesakes] of groupByKey(items, keys)) {
      // The API server tolerates items with one key, such as a repeated env var, and owns them together.
      if (namesakes.length > 1 || keys.length === 0) found.set(list.child(step), canonical(namesakes));
      else visit(list.child(step), namesakes[0], shape);
    }
  };
  for (const [name, value] of Object.entries(object)) {
    if (!NOT_CONTENT.has(name)) visit(top.child(`f:${name}`), value, shapeOfField(root, name));
  }
  const metadata = isRecord(object.metadata) ? object.metadata : {};
  for (const name of OWNED_METADATA) {
    const shape = shapeOfField(shapeOfField(root, 'metadata'), name);
    if (metadata[name]) visit(top.child('f:metadata').child(`f:${name}`), metadata[name], shape);
  }
  return found;
}

/** The fields that are new or different in `after`: what a write gives to its writer. */
export function changedFields(before: FieldValues, after: FieldValues): Field[] {
  return [...after.keys()].filter((field) => after.get(field) !== before.get(field));
}

export function ownedBy(entries: readonly ManagedFieldsEntry[], top: Field): Set<Field> {
  const owned = new Set<Field>();
  const visit = (field: Field, node: unknown): void => {
    const steps = isRecord(node) ? Object.keys(node) : [];
    if (steps.length === 0) owned.add(field);
    for (const step of steps) {
      if (step === '.') owned.add(field);
      else visit(field.child(respelt(step)), (node as Tree)[step]);
    }
  };
  for (const entry of entries) visit(top, entry.fieldsV1);
  owned.delete(top);
  return owned;
}

/** In the API server's order. It compares lists as text, so any other would make an unchanged write store a version. */
export function toFieldsV1(fields: Iterable<Field>): Record<string, unknown> {
  const members = new Set(fields);
  const children = new Map<Field | undefined, Field[]>();
  const link = (field: Field): void => {
    if (children.get(field.parent)?.push(field)) return;
    children.set(field.parent, [field]);
    if (field.parent && !members.has(field.parent)) link(field.parent);
  };
  for (const field of members) link(field);
  const treeOf = (field: Field | undefined): Tree => {
    const below = field && children.get(field);
    if (!below) return {};
    const tree: Tree = members.has(field) ? { '.': {} } : {};
    const ranked = below.map((child) => ({ child, rank: rankOf(child.step) }));
    for (const { child } of ranked.sort((a, b) => compareRanks(a.rank, b.rank))) tree[child.step] = treeOf(child);
    return tree;
  };
  return treeOf(children.get(undefined)?.[0]);
}

/** List items go by the values of their keys, so port 443 comes before port 1000. */
function rankOf(step: string): Rank {
  const value = parsedStep(step) ?? step;
  const parts = isRecord(value) ? Object.values(value) : [value];
  return parts.map((part) => (typeof part === 'string' || typeof part === 'number' ? part : canonical(part)));
}

function compareRanks(a: Rank, b: Rank): number {
  const at = a.findIndex((part, position) => part !== b[position]);
  if (at < 0) return 0;
  return (a[at] ?? '') < (b[at] ?? '') ? -1 : 1;
}

/** The keys or the value that name a list item. Undefined for any other step. */
function parsedStep(step: string): unknown {
  try {
    return /^[kv]:/.test(step) ? JSON.parse(step.slice(2)) : undefined;
  } catch {
    return undefined;
  }
}

function groupByKey(items: readonly unknown[], keys: Keys): Map<string, unknown[]> {
  return groupBy(items, (item) => (keys.length === 0 ? `v:${canonical(item)}` : `k:${canonical(keyOf(item, keys))}`));
}

function keyOf(item: unknown, keys: Keys): Record<string, unknown> {
  const fields = isRecord(item) ? item : {};
  return Object.fromEntries(
    keys.map((key) => [key.name, Object.hasOwn(fields, key.name) ? fields[key.name] : key.default]),
  );
}

function shapeOfField(shape: Shape, name: string): Shape {
  return shape.fields?.get(name) ?? shape.items ?? UNDESCRIBED;
}

/** Go escapes `<`, `>` and `&` inside a list key, and JavaScript does not. */
function respelt(step: string): string {
  const value = step.includes('\\') ? parsedStep(step) : undefined;
  return value === undefined ? step : step.slice(0, 2) + canonical(value);
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  return `{${names.sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}
