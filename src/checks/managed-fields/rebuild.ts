import type { KubeObject, ManagedFieldsEntry } from '../../model/kube-object.ts';
import type { Field } from './field.ts';
import { changedFields, ownedBy, toFieldsV1 } from './field-set.ts';
import type { KindShape } from './list-keys.ts';
import { type Snapshot, snapshotOf, stampFields } from './snapshot.ts';
import { BEFORE_FIRST_APPLY, entriesOf, jsonBytes, RESTORED_MARK, STRIPPED_MANAGER } from './stamp.ts';
import { readOwners } from './stamp-record.ts';

const SORT_KEYS = ['operation', 'time', 'manager', 'apiVersion', 'subresource'] as const;

/** A write to an object that has no managedFields. */
export interface Transition {
  before: Snapshot;
  after: Snapshot;
  /** Whether the kind has a status subresource, and whether this write is to it. */
  hasStatus: boolean;
  toStatus: boolean;
}

export function transitionOf(old: KubeObject, object: KubeObject, shape: KindShape, toStatus = false): Transition {
  const before = snapshotOf(old, shape.root);
  const after = object === old ? before : snapshotOf(object, shape.root, before.top);
  return { before, after, hasStatus: shape.hasStatus || toStatus, toStatus };
}

/**
 * The list that the object would have had: the write's own entries, and an owner for each field that it left.
 * `untrackedWriter` is the manager of a write for which the API server began no list.
 */
export function rebuildList(write: Transition, now: number, untrackedWriter?: string): ManagedFieldsEntry[] {
  const { before, after, hasStatus } = write;
  const { top } = before;
  const time = new Date(now).toISOString().replace(/\.\d+Z$/, 'Z');
  let list = entriesOf(after.object).filter((entry) => !isPlaceholder(entry));
  const give = (manager: string, fields: readonly Field[], subresource?: string): void => {
    const { apiVersion } = after.object;
    list = withFields(list, { manager, operation: 'Update', apiVersion, time, subresource }, fields, top);
  };
  if (untrackedWriter) {
    give(
      untrackedWriter,
      changedFields(before.fields, after.fields).filter((field) => isWritable(field, write)),
    );
  }
  const left = fieldsLeft(write, ownedBy(list, top));
  const main = left.filter((field) => !(hasStatus && field.isStatus));
  const owners = readOwners(before);
  for (const manager of new Set(owners.values()))
    give(
      manager,
      main.filter((field) => owners.get(field) === manager),
    );
  give(STRIPPED_MANAGER, [...main.filter((field) => !owners.has(field)), top.annotation(RESTORED_MARK)]);
  give(
    STRIPPED_MANAGER,
    left.filter((field) => hasStatus && field.isStatus),
    'status',
  );
  return list.sort(inServerOrder);
}

/** Whether the API server began this list. A client may also send one of its own, as a restore from backup does. */
export function isBegunByServer(old: KubeObject, object: KubeObject, toStatus: boolean): boolean {
  const entries = entriesOf(object);
  return toStatus || entriesOf(old).length > 0 || (entries.length <= 2 && entries.some(isPlaceholder));
}

/**
 * An object that was created with only a name has no list either, and must be left as it is. A stripped object that
 * lost its stamp is far larger, though it may be under the limit, having had several managers' entries.
 */
export function looksStripped({ fields }: Snapshot, maxBytes: number): boolean {
  return fields.size > 0 && jsonBytes(toFieldsV1(fields.keys())) > maxBytes / 2;
}

/** The old object's fields that are still their earlier writers'. */
function fieldsLeft(write: Transition, taken: ReadonlySet<Field>): Field[] {
  const { before, after } = write;
  const { top } = before;
  const scaleEntries = entriesOf(before.object);
  const scaled = ownedBy(scaleEntries, top);
  for (const shared of ownedBy(scaleEntries.filter(isPlaceholder), top)) scaled.delete(shared);
  const left = new Set<Field>();
  for (const [field, value] of before.fields) {
    const now = after.fields.get(field);
    const isLost = now === undefined ? isWritable(field, write) : now !== value && taken.has(field);
    if (!isLost && !scaled.has(field)) left.add(field);
  }
  // Should our schema be behind the API server's, its own account still gives every field an owner.
  for (const field of ownedBy(entriesOf(after.object).filter(isPlaceholder), top)) left.add(field);
  for (const field of stampFields(before.object, top)) left.delete(field);
  return [...left];
}

/** After admission, the API server discards what a write says about the other side of the status divide. */
export function isWritable(field: Field, { hasStatus, toStatus }: Transition): boolean {
  return toStatus ? field.isStatus : !(hasStatus && field.isStatus);
}

function isPlaceholder(entry: ManagedFieldsEntry): boolean {
  return entry.manager === BEFORE_FIRST_APPLY;
}

/** The API server keeps one entry for each identity, and would drop a second. */
function withFields(
  list: ManagedFieldsEntry[],
  entry: ManagedFieldsEntry,
  fields: readonly Field[],
  top: Field,
): ManagedFieldsEntry[] {
  if (fields.length === 0) return list;
  const isSame = (other: ManagedFieldsEntry): boolean =>
    SORT_KEYS.every((key) => key === 'time' || other[key] === entry[key]);
  const fieldsV1 = toFieldsV1([...ownedBy(list.filter(isSame), top), ...fields]);
  return [...list.filter((other) => !isSame(other)), { ...entry, fieldsType: 'FieldsV1', fieldsV1 }];
}

/** Any other order would make the next unchanged write store a new version. */
function inServerOrder(a: ManagedFieldsEntry, b: ManagedFieldsEntry): number {
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  const key = SORT_KEYS.find((candidate) => text(a[candidate]) !== text(b[candidate]));
  if (!key) return 0;
  return text(a[key]) < text(b[key]) ? -1 : 1;
}
