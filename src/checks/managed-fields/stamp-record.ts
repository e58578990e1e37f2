import { hash } from 'node:crypto';
import { isRecord } from '../../model/kube-object.ts';
import type { Field } from './field.ts';
import { fieldsOf } from './field-set.ts';
import type { Snapshot } from './snapshot.ts';
import { annotationOf, CLIENT_SIDE_APPLY, LAST_APPLIED, PLAIN_STAMP, STAMP } from './stamp.ts';

/** The manager of each field that a remembered manager owns. */
export type Owners = Map<Field, string>;

/**
 * The last-applied annotation lists most remembered fields, so the stamp holds only the difference. A field is named by
 * a digest of its place and value, so one that changed while kubevet was down is no longer claimed.
 */
interface StampRecord {
  /** Who owns the listed fields, when that is not kubectl's client-side apply. Empty for nobody. */
  listed?: string | undefined;
  /** Listed fields that are no remembered manager's. */
  except?: string | undefined;
  /** Other fields, by manager. */
  owners?: Record<string, string> | undefined;
}

const DIGEST_CHARACTERS = 8;
const DIGESTS = new RegExp(`.{${DIGEST_CHARACTERS}}`, 'g');
const MANAGER_NAME = /^[^\p{C}]{1,128}$/u;
/** Past these, a manager is forgotten, so that the stamp does not become what it replaced. */
const MAX_SIDE_FIELDS = 128;
const MAX_SIDE_MANAGERS = 6;

export function readOwners(stripped: Snapshot): Owners {
  const record = parseRecord(annotationOf(stripped.object, STAMP));
  const claims = claimsIn(record);
  const { listed: named = CLIENT_SIDE_APPLY } = record;
  const lister = typeof named === 'string' && MANAGER_NAME.test(named) ? named : undefined;
  const listed = lister ? listedFields(stripped) : new Set();
  const owners: Owners = new Map();
  for (const field of stripped.fields.keys()) {
    const key = claims.size > 0 ? digest(field, stripped) : '';
    const manager = claims.has(key) ? claims.get(key) : listed.has(field) && lister;
    if (manager) owners.set(field, manager);
  }
  return owners;
}

export function toStamp(owners: Owners, snapshot: Snapshot): string {
  const listed = listedFields(snapshot);
  const lister = majorityOwner(listed, owners);
  const claims = new Map<string, Field[]>();
  for (const field of snapshot.fields.keys()) {
    const manager = owners.get(field);
    if (manager === undefined || (manager === lister && listed.has(field))) continue;
    claims
      .set(manager, claims.get(manager) ?? [])
      .get(manager)
      ?.push(field);
  }
  forgetLarge(claims, [CLIENT_SIDE_APPLY, lister, owners.get(snapshot.top.annotation(LAST_APPLIED))]);
  if (listed.size === 0 && claims.size === 0) return PLAIN_STAMP;
  const digests = (fields: readonly Field[]): string =>
    fields
      .map((field) => digest(field, snapshot))
      .sort()
      .join('');
  const isUnclaimed = (manager = ''): boolean => manager !== lister && !claims.has(manager);
  const entries = [...claims.keys()].sort().map((manager) => [manager, digests(claims.get(manager) ?? [])]);
  const record: StampRecord = {
    listed: lister === CLIENT_SIDE_APPLY || listed.size === 0 ? undefined : (lister ?? ''),
    except: (lister && digests([...listed].filter((field) => isUnclaimed(owners.get(field))))) || undefined,
    owners: entries.length > 0 ? Object.fromEntries(entries) : undefined,
  };
  return JSON.stringify(record);
}

/** The manager that each digest names. An exception names none. */
function claimsIn(record: Record<string, unknown>): Map<string, string | undefined> {
  const claims = new Map<string, string | undefined>(digestsIn(record.except).map((text) => [text, undefined]));
  for (const [manager, text] of Object.entries(isRecord(record.owners) ? record.owners : {})) {
    if (MANAGER_NAME.test(manager)) for (const claimed of digestsIn(text)) claims.set(claimed, manager);
  }
  return claims;
}

/** The manager for whom listing exceptions is shortest. Undefined when most listed fields have no remembered owner. */
function majorityOwner(listed: ReadonlySet<Field>, owners: Owners): string | undefined {
  const counts = new Map<string | undefined, number>();
  for (const field of listed) counts.set(owners.get(field), (counts.get(owners.get(field)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function forgetLarge(claims: Map<string, Field[]>, essential: readonly (string | undefined)[]): void {
  let room = MAX_SIDE_MANAGERS;
  for (const [manager, fields] of claims) {
    if (!essential.includes(manager) && (fields.length > MAX_SIDE_FIELDS || room-- <= 0)) claims.delete(manager);
  }
}

/** The last-applied annotation, and the fields that it lists with their live values. */
function listedFields({ object, root, top, fields }: Snapshot): Set<Field> {
  const text = annotationOf(object, LAST_APPLIED);
  if (text === undefined) return new Set();
  const listed = new Set([top.annotation(LAST_APPLIED)]);
  try {
    for (const [field, value] of fieldsOf(parseRecord(text), root, top))
      if (value === fields.get(field)) listed.add(field);
  } catch (error) {
    // The annotation is free text, and can nest deeper than the stack and than any object.
    if (!(error instanceof RangeError)) throw error;
  }
  return listed;
}

function parseRecord(text: string | undefined): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text ?? '{}');
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

function digest(field: Field, { fields }: Snapshot): string {
  const text = `${field.parent?.id}${field.step}\n${fields.get(field)}`;
  return hash('sha256', text, 'base64url').slice(0, DIGEST_CHARACTERS);
}

function digestsIn(text: unknown): string[] {
  return (typeof text === 'string' && text.match(DIGESTS)) || [];
}
