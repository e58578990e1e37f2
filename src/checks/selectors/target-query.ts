import type { Query, ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry } from '../../inventory/view.ts';
import type { Selector } from '../../model/label-selector.ts';
import { fitsWildcard } from '../../model/text.ts';
import type { Layer } from './layers.ts';
import { type NamespaceLabels, reaches, readNamespaces } from './namespace-test.ts';
import { loosen } from './relabel.ts';
import { type Attempt, type Probe, search } from './search.ts';
import type { Selection } from './selection.ts';
import type { SelectorRule } from './selector-rule.ts';
import type { Source } from './target.ts';

const NO_LABELS: NamespaceLabels = [];

/** A selection with its rule. */
export interface Aim {
  rule: SelectorRule;
  selection: Selection;
}

/** Looks for one object that a selection picks, and that passes `also` where that is given. */
export function findTarget(aim: Aim, also?: (entry: Entry) => boolean): Attempt {
  return async (layers) => {
    const { rule, selection } = aim;
    const inScope = scopeQuery(aim, selection.scope.labels ? await namespacesFor(aim, layers) : NO_LABELS);
    const where = also ? (entry: Entry) => also(entry) && (inScope.where?.(entry) ?? true) : inScope.where;
    const probes = rule.target.sources.map((source): Probe => {
      const query = { namespaces: inScope.namespaces, selector: termsFor(aim, source), where };
      return {
        view: source.view,
        query: () => (rule.spec.dialect === 'relabel' && loosen(query)) || query,
        pick: (index) => selectIn(index, query, rule, 1)[0],
      };
    });
    return search(probes, layers);
  };
}

export function selectIn(index: ReadonlyIndex, query: Query, { spec }: SelectorRule, limit: number): Entry[] {
  const exact = index.select(query, limit);
  const loose = exact.length < limit && spec.dialect === 'relabel' && loosen(query, index.keys());
  return loose ? index.select(loose, limit) : exact;
}

export function namespacesFor({ selection }: Aim, layers: readonly Layer[]): Promise<NamespaceLabels> {
  return selection.scope.labels ? readNamespaces(layers, selection.scope) : Promise.resolve(NO_LABELS);
}

/** Everything within the selection's reach, whatever its labels. */
export function scopeQuery({ rule, selection: { scope } }: Aim, known: NamespaceLabels): Query {
  if (rule.spec.target.servesNamespace) {
    const serves = ({ namespace, data }: Entry): boolean =>
      [namespace, ...(data as string[])].some((name) => reaches(scope, name, known));
    return { selector: [], where: serves };
  }
  const where = scope.labels || scope.except ? (entry: Entry) => reaches(scope, entry.namespace, known) : undefined;
  return { namespaces: scope.names, selector: [], where };
}

/** The terms that a source's entries can be held to. */
export function termsFor({ rule, selection: { selector } }: Aim, source?: Source): Selector {
  if (!rule.spec.ignoreKeys && !source?.ignoreKeys) return selector;
  const ignored = [...(rule.spec.ignoreKeys ?? []), ...(source?.ignoreKeys ?? [])];
  return selector.filter(({ key }) => !ignored.some((pattern) => fitsWildcard(key, pattern)));
}
