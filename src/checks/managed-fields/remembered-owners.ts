import type { KubeObject } from '../../model/kube-object.ts';
import { Field } from './field.ts';
import { changedFields, ownedBy } from './field-set.ts';
import type { Shape } from './list-keys.ts';
import { isWritable, type Transition } from './rebuild.ts';
import { snapshotOf } from './snapshot.ts';
import { annotationOf, entriesOf, KUBECTL, LAST_APPLIED, PLAIN_STAMP, STAMP } from './stamp.ts';
import { type Owners, readOwners, toStamp } from './stamp-record.ts';

// Tools that move an object to server-side apply take over certain managers and prune their fields: kubectl the one
// that owns the last-applied annotation, Flux all of kubectl's. So the stamp remembers which fields those own.

const UNNAMED_MANAGER = 'kubevet-last-applied';
/** The API server keeps ten Update entries, and two are kubevet's own. */
const MAX_MANAGERS = 8;

/** The stamp for an object that still has its managedFields. */
export function firstStamp(object: KubeObject, root: Shape): string {
  const entries = entriesOf(object).filter(({ subresource }) => !subresource);
  const hasLastApplied = annotationOf(object, LAST_APPLIED) !== undefined;
  if (!hasLastApplied && !entries.some(({ manager }) => isKubectl(manager))) return PLAIN_STAMP;
  const top = new Field();
  const owners: Owners = new Map();
  const others: Set<Field>[] = [];
  for (const entry of entries) {
    const fields = ownedBy([entry], top);
    const { manager } = entry;
    if (!isKubectl(manager) && !fields.has(top.annotation(LAST_APPLIED))) others.push(fields);
    else for (const field of fields) owners.set(field, (typeof manager === 'string' && manager) || UNNAMED_MANAGER);
  }
  // A field that is shared must survive the takeover.
  for (const fields of others) for (const field of fields) owners.delete(field);
  return toStamp(owners, snapshotOf(object, root, top));
}

/** Whether a write to a stripped object may change what its stamp remembers. */
export function concernsOwners(old: KubeObject, object: KubeObject, writer: string | undefined): boolean {
  return (
    annotationOf(old, STAMP) !== PLAIN_STAMP || annotationOf(object, LAST_APPLIED) !== undefined || isKubectl(writer)
  );
}

/** The stamp after a write, by the API server's rule: a field belongs to whoever changed it last. */
export function nextStamp(write: Transition, writer: string | undefined): string | undefined {
  const { before, after } = write;
  const changed = changedFields(before.fields, after.fields);
  if (changed.length === 0 && before.fields.size === after.fields.size) return annotationOf(before.object, STAMP);
  const owners = readOwners(before);
  const lastApplied = after.top.annotation(LAST_APPLIED);
  const holder = owners.get(lastApplied);
  const manager = changed.includes(lastApplied) ? (writer ?? likelyName(holder)) : rememberedAs(writer, owners);
  for (const field of changed) {
    if (manager && isWritable(field, write)) owners.set(field, manager);
    else owners.delete(field);
  }
  return toStamp(owners, after);
}

/** kubectl always names itself. Another client's name may be in its user agent alone, which no review carries. */
function likelyName(holder: string | undefined): string {
  return holder && !isKubectl(holder) ? holder : UNNAMED_MANAGER;
}

function rememberedAs(writer: string | undefined, owners: Owners): string | undefined {
  const remembered = new Set<string | undefined>(owners.values());
  return remembered.has(writer) || (isKubectl(writer) && remembered.size < MAX_MANAGERS) ? writer : undefined;
}

function isKubectl(manager: unknown): boolean {
  return typeof manager === 'string' && manager.startsWith(KUBECTL);
}
