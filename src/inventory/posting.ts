import type { Entry } from './view.ts';

/** The entries that share one label pair, grouped by namespace so that other namespaces cost a query nothing. */
export class Posting<Data> {
  readonly #byNamespace = new Map<string, Set<Entry<Data>>>();
  #size = 0;

  constructor(...entries: Entry<Data>[]) {
    for (const entry of entries) this.add(entry);
  }

  add(entry: Entry<Data>): void {
    const group = this.#byNamespace.get(entry.namespace) ?? new Set<Entry<Data>>();
    this.#byNamespace.set(entry.namespace, group.add(entry));
    this.#size++;
  }

  delete(entry: Entry<Data>): void {
    const group = this.#byNamespace.get(entry.namespace);
    if (!group?.delete(entry)) return;
    if (group.size === 0) this.#byNamespace.delete(entry.namespace);
    this.#size--;
  }

  count(namespace?: string): number {
    return namespace === undefined ? this.#size : (this.#byNamespace.get(namespace)?.size ?? 0);
  }

  *entries(namespace?: string): Iterable<Entry<Data>> {
    if (namespace !== undefined) yield* this.#byNamespace.get(namespace) ?? [];
    else for (const group of this.#byNamespace.values()) yield* group;
  }
}
