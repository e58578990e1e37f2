import { hash } from 'node:crypto';
import { isRecord } from '../../model/kube-object.ts';
import type { Field } from './field.ts';
import { fieldsOf } from './field-set.ts';
import type { Snapshot } from './snapshot.ts';
import { annotationOf, CLIENT_SIDE_APPLY, LAST_APPLIED, PLAIN_STAMP, STAMP } from './stamp.ts';

/** The manager of each field that a remembered manager owns. */
export type Owners = Map<Field, string>;

/**
 * Two groups cover nearly every field, and the stamp lists only the rest. It names a field by a digest of its place and
 * value, so whatever changed while kubevet was down is no longer claimed.
 */
interface StampRecord {
  /** The manager of the fields that the last-applied annotation lists, when that is not kubectl's client-side apply. */
  listed?: string | undefined;
  /** The manager of the other fields in long lists and maps, and one digest of them all. */
  bulk?: [manager: string, sum: string] | undefined;
  /** Digests of single fields, by manager. */
  fields?: Record<string, string> | undefined;
}

/** In a stamp, any manager that is not remembered. */
const NOBODY = '';
const BULK_ITEMS = 32;
/** The API server fills this into a Service's ports after admission, which would spoil the sum. */
const ALLOCATED = 'f:nodePort';
const DIGEST_CHARACTERS = 8;
const DIGESTS = new RegExp(`.{${DIGEST_CHARACTERS}}`, 'g');
const MANAGER_NAME = /^(?:[^\p{C}\p{Z}]| )+$/u;
const MAX_NAME_BYTES = 128;

export function readOwners(stripped: Snapshot): Owners {
  const record = parseRecord(annotationOf(stripped.object, STAMP));
  const claims = claimsIn(record.fields);
  const lister = nameIn(record.listed ?? CLIENT_SIDE_APPLY);
  const listed = listedFields(stripped);
  const claimOf = (field: Field): string | undefined =>
    claims.size > 0 ? claims.get(digest(field, stripped)) : undefined;
  const owners: Owners = new Map();
  const unclaimed = new Set<Field>();
  for (const field of stripped.fields.keys()) {
    const manager = claimOf(field) ?? (listed.has(field) ? lister : undefined);
    if (manager === undefined) unclaimed.add(field);
    else if (manager !== NOBODY) owners.set(field, manager);
  }
  const [bulkOwner, sum] = Array.isArray(record.bulk) ? record.bulk : [];
  if (nameIn(bulkOwner) === NOBODY) return owners;
  const bulk = [...bulkFields(stripped, listed)].filter((field) => unclaimed.has(field));
  if (sumOf(bulk, stripped) === sum) for (const field of bulk) owners.set(field, bulkOwner);
  return owners;
}

export function toStamp(owners: Owners, snapshot: Snapshot): string {
  const listed = listedFields(snapshot);
  const bulk = bulkFields(snapshot, listed);
  const [lister, bulkOwner] = [commonestOwner(listed, owners), commonestOwner(bulk, owners)];
  const implied = (field: Field): string => (listed.has(field) ? lister : (bulk.has(field) && bulkOwner) || NOBODY);
  const claims = new Map<string, Field[]>();
  for (const field of snapshot.fields.keys()) {
    const manager = owners.get(field) ?? NOBODY;
    if (manager === implied(field)) continue;
    bulk.delete(field);
    if (!claims.get(manager)?.push(field)) claims.set(manager, [field]);
  }
  if (listed.size === 0 && claims.size === 0 && !bulkOwner) return PLAIN_STAMP;
  const singles = [...claims.keys()].sort().map((manager) => [manager, digestsOf(claims.get(manager) ?? [], snapshot)]);
  const record: StampRecord = {
    listed: listed.size === 0 || lister === CLIENT_SIDE_APPLY ? undefined : lister,
    bulk: bulkOwner ? [bulkOwner, sumOf(bulk, snapshot)] : undefined,
    fields: singles.length > 0 ? Object.fromEntries(singles) : undefined,
  };
  return JSON.stringify(record);
}

/** The last-applied annotation, and the fields that it lists with their live values. */
function listedFields({ object, root, top, fields }: Snapshot): Set<Field> {
  const text = annotationOf(object, LAST_APPLIED);
  if (text === undefined) return new Set();
  const listed = new Set([top.annotation(LAST_APPLIED)]);
  try {
    for (const [field, value] of fieldsOf(parseRecord(text), root, top)) {
      if (value === fields.get(field) && !field.isStatus) listed.add(field);
    }
  } catch (error) {
    // The annotation is free text, and can nest deeper than the stack and than any object.
    if (!(error instanceof RangeError)) throw error;
  }
  return listed;
}

/** Writes to /status and /scale go unseen and would spoil the sum. They do not reach into long lists and maps. */
function bulkFields({ fields }: Snapshot, listed: ReadonlySet<Field>): Set<Field> {
  const sizes = new Map<Field | undefined, number>();
  for (const { parent } of fields.keys()) sizes.set(parent, (sizes.get(parent) ?? 0) + 1);
  const bulk = new Set<Field | undefined>();
  const unlisted = new Set<Field>();
  for (const field of fields.keys()) {
    if (field.isStatus || !(bulk.has(field.parent) || (sizes.get(field.parent) ?? 0) > BULK_ITEMS)) continue;
    bulk.add(field);
    if (!listed.has(field) && field.step !== ALLOCATED) unlisted.add(field);
  }
  return unlisted;
}

function commonestOwner(fields: ReadonlySet<Field>, owners: Owners): string {
  const counts = new Map<string, number>();
  for (const field of fields) {
    const manager = owners.get(field) ?? NOBODY;
    counts.set(manager, (counts.get(manager) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? NOBODY;
}

/** The manager that each digest names. */
function claimsIn(fields: unknown): Map<string, string> {
  const claims = new Map<string, string>();
  for (const [manager, text] of Object.entries(isRecord(fields) ? fields : {})) {
    const name = nameIn(manager);
    for (const claimed of (typeof text === 'string' && text.match(DIGESTS)) || []) claims.set(claimed, name);
  }
  return claims;
}

/** The API server would discard a whole list for one name that it does not accept. */
function nameIn(value: unknown): string {
  return typeof value === 'string' && Buffer.byteLength(value) <= MAX_NAME_BYTES && MANAGER_NAME.test(value)
    ? value
    : NOBODY;
}

function parseRecord(text: string | undefined): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text ?? '{}');
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

function sumOf(fields: Iterable<Field>, snapshot: Snapshot): string {
  return shortHash(digestsOf(fields, snapshot));
}

function digestsOf(fields: Iterable<Field>, snapshot: Snapshot): string {
  return Array.from(fields, (field) => digest(field, snapshot))
    .sort()
    .join('');
}

function digest(field: Field, { fields }: Snapshot): string {
  return shortHash(`${field.parent?.id}${field.step}\n${fields.get(field)}`);
}

function shortHash(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, DIGEST_CHARACTERS);
}
