import { answers, type Query, type ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry } from '../../inventory/view.ts';
import { candidatesFor, EFFORT } from './candidates.ts';
import { byName } from './entry-order.ts';
import { byLikelihood, type Cause, differenceOn, failedTerms, type LabelDifference } from './label-difference.ts';
import type { Layer } from './layers.ts';
import type { Source } from './target.ts';
import { type Aim, namespacesFor, scopeQuery, termsFor } from './target-query.ts';

const OTHER_NAMESPACES = 4;
const MAX_STRANGERS = 3;
/** A live read may be newer than the inventory, but is only worth its cost where it lists this few objects. */
const MAX_LISTED_AFRESH = 100;

/** An object that one change would make a selector pick. */
export interface NearMiss {
  source: Source;
  entry: Entry;
  cause: Cause;
  closeness: number;
  /** Absent where the labels are right and the namespace is wrong, or where they are in the wrong field. */
  difference?: LabelDifference;
}

/** The likeliest first. The work is bounded, so in a large cluster this is a good sample and not all of them. */
export async function findNearMisses(aim: Aim, layers: readonly Layer[]): Promise<NearMiss[]> {
  const { sources, lookalike } = aim.rule.target;
  const inScope = scopeQuery(aim, await namespacesFor(aim, layers));
  const misses: NearMiss[] = [];
  for (const source of sources) {
    const query = { ...inScope, selector: termsFor(aim, source) };
    for (const index of await indexesOf(source, inScope, layers)) misses.push(...missesIn(index, source, query));
  }
  if (lookalike && aim.selection.selector.length > 0) {
    for (const index of await indexesOf(lookalike, inScope, layers)) {
      const [entry] = index.select({ ...inScope, selector: aim.selection.selector }, 1, EFFORT);
      if (entry) misses.push({ source: lookalike, entry, cause: 'lookalike', closeness: 1 });
    }
  }
  return misses.sort((a, b) => byLikelihood(a, b) || byName(a.entry, b.entry));
}

async function indexesOf({ view }: Source, inScope: Query, layers: readonly Layer[]): Promise<ReadonlyIndex[]> {
  const indexes: ReadonlyIndex[] = [];
  for (const layer of layers) {
    const listed = layer.origin === 'live' && indexes[0]?.select({ ...inScope, where: undefined }, MAX_LISTED_AFRESH);
    if (layer.origin === 'live' && (!listed || listed.length === MAX_LISTED_AFRESH)) continue;
    const snapshot = await layer.read(view, () => inScope);
    if (snapshot.state === 'known' && (snapshot.index.size > 0 || layer.origin === 'inventory')) {
      indexes.push(snapshot.index);
    }
  }
  return indexes;
}

function missesIn(index: ReadonlyIndex, source: Source, query: Query): NearMiss[] {
  const misses: NearMiss[] = [];
  if (index.size === 0) return misses;
  const inScope = { ...query, selector: [] };
  for (const entry of candidatesFor(index, query)) {
    const [term, ...others] = failedTerms(entry, query.selector);
    if (!term || others.length > 0 || !answers(inScope, entry)) continue;
    const difference = differenceOn(entry, term);
    misses.push({ source, entry, difference, cause: difference.cause, closeness: difference.closeness });
  }
  const elsewhere = { selector: query.selector, where: (entry: Entry) => !answers(inScope, entry) };
  for (const entry of index.select(elsewhere, OTHER_NAMESPACES, EFFORT)) {
    misses.push({ source, entry, cause: 'namespace', closeness: 0 });
  }
  // An object with nothing of the selector's may have lost its label, but one of many such is a mere guess.
  const isStranger = ({ cause }: NearMiss): boolean => cause === 'absent' && query.selector.length === 1;
  return misses.filter(isStranger).length > MAX_STRANGERS ? misses.filter((miss) => !isStranger(miss)) : misses;
}
