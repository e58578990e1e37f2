import type { Entry } from '../../inventory/view.ts';

/** An index is in the order that its objects arrived, which differs between files, a list and a watch. This does not. */
export function byName(a: Entry, b: Entry): number {
  const [first, second] = a.namespace === b.namespace ? [a.name, b.name] : [a.namespace, b.namespace];
  return Number(first > second) - Number(first < second);
}
