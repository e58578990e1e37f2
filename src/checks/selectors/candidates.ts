import type { Query, ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry } from '../../inventory/view.ts';
import type { Requirement } from '../../model/label-selector.ts';
import { isKeyVariant } from './label-difference.ts';
import { compareSpelling, respellings } from './spelling.ts';

// These bound the work of a denial, whatever the size of the cluster or of the selector.
const TERMS_VARIED = 8;
const VALUES_VARIED = 4;
const SAMPLE = 16;
export const EFFORT = 128;
/** With no more keys or values in use than this, each is compared. With more, likely spellings are looked up. */
const SCANNED = 256;
const RESPELLINGS = 4_096;
const MAX_LABEL_LENGTH = 63;

/** Entries in scope that may fail just one of the query's terms. */
export function candidatesFor(index: ReadonlyIndex, query: Query): Set<Entry> {
  const found = new Set<Entry>();
  const take = (selector: Query['selector'], limit: number): number => {
    const entries = index.select({ namespaces: query.namespaces, selector, where: query.where }, limit, EFFORT);
    for (const entry of entries) found.add(entry);
    return entries.length;
  };
  for (const term of query.selector.slice(0, TERMS_VARIED)) {
    const rest = query.selector.filter((other) => other !== term);
    if (take(rest, SAMPLE) < SAMPLE && index.size <= EFFORT) continue;
    for (const entry of namedAsValues(index, query, term)) found.add(entry);
    take([...rest, { key: term.key, operator: 'Exists', values: [] }], SAMPLE);
    for (const variant of variantsOf(index, term)) if (take([...rest, variant], 1) > 0) break;
  }
  return found;
}

function* namedAsValues(index: ReadonlyIndex, { namespaces = [] }: Query, { values }: Requirement): Iterable<Entry> {
  for (const namespace of namespaces.slice(0, VALUES_VARIED)) {
    for (const value of values.slice(0, VALUES_VARIED)) {
      const entry = index.get(namespace, value);
      if (entry) yield entry;
    }
  }
}

/** Terms that someone who wrote this one may have meant, and that some entry passes. The likeliest come first. */
function* variantsOf(index: ReadonlyIndex, term: Requirement): Iterable<Requirement> {
  const { key, operator } = term;
  if (operator !== 'In' && operator !== 'Exists') return;
  const values = term.values.slice(0, VALUES_VARIED).filter(({ length }) => length <= MAX_LABEL_LENGTH);
  let offered = 0;
  for (const other of firstOf(index.keys(), SCANNED)) {
    const carriesValue = operator === 'Exists' || values.some((value) => index.hasValue(other, value));
    if (other !== key && carriesValue && isKeyVariant(key, other) && offered++ < SAMPLE) yield { ...term, key: other };
  }
  for (const value of nearValues(index, key, values)) {
    if (offered++ >= SAMPLE) return;
    yield { key, operator, values: [value] };
  }
}

function* nearValues(index: ReadonlyIndex, key: string, wanted: readonly string[]): Iterable<string> {
  if (index.countValues(key) <= SCANNED) {
    const compared = wanted.flatMap((value) =>
      Array.from(index.values(key), (inUse) => ({ inUse, ...compareSpelling(value, inUse) })),
    );
    const near = compared.filter(({ inUse, likeness }) => likeness !== 'unrelated' && !wanted.includes(inUse));
    yield* near.sort((a, b) => b.share - a.share).map(({ inUse }) => inUse);
    return;
  }
  let tried = 0;
  for (const value of wanted) {
    for (const spelling of respellings(value)) {
      if (++tried > RESPELLINGS) return;
      if (spelling !== value && index.hasValue(key, spelling)) yield spelling;
    }
  }
}

function* firstOf<T>(items: Iterable<T>, count: number): Iterable<T> {
  let left = count;
  for (const item of items) {
    if (left-- === 0) return;
    yield item;
  }
}
