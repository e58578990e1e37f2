import type { ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry, Need, View } from '../../inventory/view.ts';
import { isPattern, type KindKey, splitKindKey } from '../../model/kind.ts';
import { nameOf, namespaceOf } from '../../model/kube-object.ts';
import type { Selector } from '../../model/label-selector.ts';
import type { Expression } from '../../policy/cel.ts';
import { asCelValue } from '../../policy/cel-fields.ts';
import type { PolicySource } from '../../policy/policy.ts';
import { KEY_LABEL, lookupView } from './lookup-view.ts';
import type { Reader } from './reader.ts';
import type { Scope } from './scope.ts';
import type { LookupDefinition } from './section.ts';

/** In place of a kind: the kind under review. */
const SAME_KIND = 'same';
const DEFAULT_LIMIT = 10_000;

export interface Lookup {
  /** What an inventory must hold for the review of these kinds. */
  needs(kinds: readonly KindKey[]): Need[];
  /** The objects found, never the one under review. */
  find(scope: Scope<Reader>): unknown[];
}

export interface LookupSite {
  source: PolicySource;
  field: string;
  /** The kinds whose review may read the lookup. */
  kinds: readonly KindKey[];
  compile(field: string, text: string): Expression;
}

interface Wanted {
  namespaces: string[] | undefined;
  names: string[] | undefined;
  keys: string[] | undefined;
}

export function compileLookup(lookup: LookupDefinition, site: LookupSite): Lookup {
  const { find = {}, ifUnknown } = lookup;
  if (find.key && !lookup.key) site.source.fail(`${site.field}.find.key`, 'needs the lookup to have a key');
  const [namespaces, names, keys] = (['namespace', 'name', 'key'] as const).map((part) => {
    const expression = find[part] && site.compile(`${site.field}.find.${part}`, find[part]);
    return expression ? (scope: Scope<Reader>) => [...new Set([expression(scope)].flat().map(String))] : undefined;
  });
  const views = viewsOf(lookup, site);
  const viewFor = (kind: KindKey): View => views.get(lookup.kind === SAME_KIND ? kind : lookup.kind) as View;
  return {
    needs: (kinds) => kinds.map((kind) => ({ view: viewFor(kind), neededBy: [kind] })),
    find(scope) {
      const reader = scope.context;
      const { kind, object } = reader.request;
      const wanted = { namespaces: namespaces?.(scope), names: names?.(scope), keys: keys?.(scope) };
      if (Object.values(wanted).some((values) => values?.length === 0)) return [];
      const view = viewFor(kind);
      const snapshot = reader.snapshot(view);
      if (snapshot.state !== 'known') return ifUnknown === 'empty' ? [] : reader.abandon();
      const itself = view.kind === kind ? snapshot.index.get(namespaceOf(object), nameOf(object)) : undefined;
      const limit = find.limit ?? DEFAULT_LIMIT;
      const others = select(snapshot.index, wanted, limit + 1).filter((entry) => entry !== itself);
      return others.slice(0, limit).map((entry) => present(entry, view, reader));
    },
  };
}

function viewsOf(lookup: LookupDefinition, { source, field, kinds }: LookupSite): Map<KindKey, View> {
  const isSame = lookup.kind === SAME_KIND;
  if (isSame && kinds.map(splitKindKey).some(isPattern)) source.fail(`${field}.kind`, '"same" needs kinds without a *');
  return new Map((isSame ? kinds : [lookup.kind]).map((kind) => [kind, lookupView(source, field, lookup, kind)]));
}

function select(index: ReadonlyIndex, { namespaces, names, keys }: Wanted, limit: number): Entry[] {
  if (names) return (namespaces ?? ['']).flatMap((where) => names.flatMap((name) => index.get(where, name) ?? []));
  const selector: Selector = keys ? [{ key: KEY_LABEL, operator: 'In', values: keys }] : [];
  return index.select({ namespaces, selector }, limit);
}

/** One object as CEL sees it. Only an expression that reads `visible` or `ref` pays for the access check. */
function present({ namespace, name, labels, data }: Entry, view: View, reader: Reader): unknown {
  return {
    name,
    inNamespace: namespace,
    ...(view.ownLabels ? { labels: asCelValue(labels) } : (data as object)),
    get visible(): boolean {
      return reader.mayName(view.kind, namespace);
    },
    get ref(): string {
      if (!reader.mayName(view.kind, namespace)) return namespace ? 'one in another namespace' : 'one you cannot list';
      return namespace ? `${namespace}/${name}` : name;
    },
  };
}
