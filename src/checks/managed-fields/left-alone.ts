import type { KubeObject, ManagedFieldsEntry } from '../../model/kube-object.ts';
import { quote, withCommas } from '../../model/text.ts';
import type { Violation } from '../check.ts';
import {
  annotationOf,
  BEFORE_FIRST_APPLY,
  entriesOf,
  HELM_RELEASE,
  hasManager,
  isRestored,
  jsonBytes,
} from './stamp.ts';

export const RULE = 'managed-fields/oversized';

const SHRINK = 'Split the object, or raise managedFields.maxBytes in the policy for its kind.';
const MANAGERS_SHOWN = 3;

const EXPLANATIONS = {
  applied: 'It is kept, because server-side apply needs it to prune fields and report conflicts.',
  helm: 'It is kept, because Helm needs it to move the release to server-side apply.',
  restored: 'It is kept, because the object was given its field owners back.',
  'no-room': "It is kept, because the annotations have no room for kubevet's own.",
  'no-schema': "It is kept, because the kind's OpenAPI schema, needed to rebuild it, could not be read.",
  'not-enforced': 'It is kept, because stripping is set to warn.',
};

export type Reason = keyof typeof EXPLANATIONS;

export interface Size {
  bytes: number;
  maxBytes: number;
}

/** Why removing this object's list could lose data or a conflict. Undefined when it cannot. */
export function reasonToKeep(object: KubeObject): Reason | undefined {
  const entries = entriesOf(object);
  if (annotationOf(object, HELM_RELEASE) !== undefined || hasManager(object, 'helm')) return 'helm';
  if (isRestored(object)) return 'restored';
  const isApplied = entries.some((entry) => entry.operation !== 'Update') || hasManager(object, BEFORE_FIRST_APPLY);
  return isApplied ? 'applied' : undefined;
}

/** Without a reason, the object is one that the webhook strips. */
export function oversized(object: KubeObject, size: Size, reason: Reason | undefined): Violation {
  const outcome = reason ? EXPLANATIONS[reason] : 'It can be removed safely.';
  return advice(
    `${describe(size)}. ${outcome} The largest managers are ${largestManagers(entriesOf(object))}.`,
    reason ? SHRINK : 'Write the object once more while the webhook strips its kind.',
  );
}

export function removed(size: Size, saved: number, guarded: boolean): Violation {
  return advice(
    `${describe(size)}, so kubevet removed it and saved ${withCommas(saved)} bytes.`,
    guarded ? 'Run "kubevet restore" before you uninstall kubevet.' : 'Do not use server-side apply on this object.',
  );
}

function advice(message: string, fix: string): Violation {
  return { rule: RULE, grade: 'advice', path: 'metadata.managedFields', message, fix };
}

function describe({ bytes, maxBytes }: Size): string {
  return `metadata.managedFields is ${withCommas(bytes)} bytes, over the limit of ${withCommas(maxBytes)}`;
}

function largestManagers(entries: readonly ManagedFieldsEntry[]): string {
  return entries
    .map((entry) => ({ name: typeof entry.manager === 'string' ? entry.manager : '', bytes: jsonBytes(entry) }))
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, MANAGERS_SHOWN)
    .map(({ name, bytes }) => `${quote(name, 40)} (${withCommas(bytes)} bytes)`)
    .join(', ');
}
