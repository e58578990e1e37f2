import type { ReadonlyIndex } from '../../inventory/label-index.ts';
import { matches } from '../../model/label-selector.ts';
import type { Layer } from './layers.ts';
import type { Scope } from './scope.ts';
import { NAMESPACE_NAME_KEY, NAMESPACES } from './target.ts';

/** What is known of the Namespaces. The first index is the inventory's own; the rest may be newer. */
export type NamespaceLabels = readonly ReadonlyIndex[];

/** Empty when a layer cannot say, which gives every namespace the benefit of the doubt. */
export async function readNamespaces(layers: readonly Layer[], { labels = [] }: Scope): Promise<NamespaceLabels> {
  const indexes: ReadonlyIndex[] = [];
  for (const layer of layers) {
    const snapshot = await layer.read(NAMESPACES, () => ({ selector: labels }));
    if (snapshot.state !== 'known') return [];
    indexes.push(snapshot.index);
  }
  return indexes;
}

/** A namespace whose labels are unknown, as in files that leave it out, is judged by its name alone. */
export function reaches({ names, except, labels }: Scope, namespace: string, known: NamespaceLabels): boolean {
  if ((names && !names.includes(namespace)) || except?.includes(namespace)) return false;
  if (!labels) return true;
  if (!known[0]?.get('', namespace)) {
    const byName = labels.filter(({ key }) => key === NAMESPACE_NAME_KEY);
    return matches({ [NAMESPACE_NAME_KEY]: namespace }, byName);
  }
  return known.some((index) => {
    const entry = index.get('', namespace);
    return entry !== undefined && matches(entry.labels, labels);
  });
}
