import type { Entry } from '../../inventory/view.ts';
import { labelValue } from '../../model/kube-object.ts';
import { type Requirement, type Selector, satisfies } from '../../model/label-selector.ts';
import { compareSpelling, type Likeness } from './spelling.ts';

/** Why an object was not selected, the likeliest mistake first. From `unrelated` on it may be no mistake at all. */
export const CAUSES = [
  'lookalike',
  'case',
  'name',
  'typo',
  'key',
  'similar',
  'excluded',
  'namespace',
  'unrelated',
  'absent',
] as const;
export type Cause = (typeof CAUSES)[number];

/** How an object fails one term. */
export interface LabelDifference {
  cause: Cause;
  term: Requirement;
  /** The term's value that is nearest to what the object has. */
  wanted?: string | undefined;
  /** The label that the object has instead. */
  has?: { key: string; value: string } | undefined;
  /** From 0 to 1, among differences of one cause. */
  closeness: number;
}

const MAX_VALUES_COMPARED = 16;

export function failedTerms({ labels }: Entry, selector: Selector): Requirement[] {
  return selector.filter((term) => !satisfies(labels, term));
}

export function differenceOn(entry: Entry, term: Requirement): LabelDifference {
  const { key, operator, values } = term;
  const value = labelValue(entry.labels, key);
  const has = value === undefined ? undefined : { key, value };
  if (operator === 'NotIn' || operator === 'DoesNotExist') return { cause: 'excluded', term, has, closeness: 0 };
  const nearest = value === undefined ? undefined : nearestOf(values, value);
  if (nearest?.likeness !== 'case' && values.includes(entry.name)) {
    const renamed = has ? undefined : underAnotherKey(entry, term);
    return renamed ?? { cause: 'name', term, has, wanted: entry.name, closeness: 1 };
  }
  if (nearest) return { cause: nearest.likeness, term, has, wanted: nearest.wanted, closeness: nearest.share };
  return underAnotherKey(entry, term) ?? { cause: 'absent', term, wanted: values[0], closeness: 0 };
}

/** A misspelt key, or the same name under another prefix, as with `name` and `app.kubernetes.io/name`. */
export function isKeyVariant(key: string, other: string): boolean {
  const { likeness } = compareSpelling(key, other);
  if (likeness === 'case' || likeness === 'typo') return true;
  const [short, long] = key.length < other.length ? [key, other] : [other, key];
  return long.endsWith(`/${short}`) || long.endsWith(`-${short}`) || long.startsWith(`${short}.`);
}

export function byLikelihood(a: Pick<LabelDifference, 'cause' | 'closeness'>, b: typeof a): number {
  return CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause) || b.closeness - a.closeness;
}

export function isFarFetched(cause: Cause): boolean {
  return CAUSES.indexOf(cause) >= CAUSES.indexOf('unrelated');
}

function nearestOf(values: readonly string[], value: string): { wanted: string; likeness: Likeness; share: number } {
  return values
    .slice(0, MAX_VALUES_COMPARED)
    .map((wanted) => ({ wanted, ...compareSpelling(wanted, value) }))
    .reduce((best, each) => (each.share > best.share ? each : best));
}

function underAnotherKey({ labels }: Entry, term: Requirement): LabelDifference | undefined {
  for (const key of Object.keys(labels)) {
    const value = labelValue(labels, key) ?? '';
    if ((term.operator === 'Exists' || term.values.includes(value)) && isKeyVariant(term.key, key)) {
      return { cause: 'key', term, has: { key, value }, wanted: value, closeness: 1 };
    }
  }
  return undefined;
}
