import { answers, type Query } from '../inventory/label-index.ts';
import type { Entry } from '../inventory/view.ts';

/** Answered by an entry with a label key that its view did not have. */
export const ANY_NEW_KEY: Query = { selector: [] };

// The shelves that are not named for a label pair.
const UNPINNED = 'unpinned';
const NEW_KEY = 'new key';

/** What objects looked for in vain in one view. An entry is tried only against queries that want one of its labels. */
export class OpenQueries {
  readonly #byKey = new Map<string, readonly Query[]>();
  /** By label pair, then by query, since many objects may share one. */
  readonly #shelves = new Map<string, Map<Query, Set<string>>>();

  add(key: string, queries: readonly Query[]): void {
    this.forget(key);
    this.#byKey.set(key, queries);
    for (const query of queries) {
      const shelf = this.#shelves.get(shelfOf(query)) ?? new Map<Query, Set<string>>();
      this.#shelves.set(shelfOf(query), shelf.set(query, (shelf.get(query) ?? new Set<string>()).add(key)));
    }
  }

  forget(key: string): void {
    for (const query of this.#byKey.get(key) ?? []) {
      const shelf = this.#shelves.get(shelfOf(query));
      const keys = shelf?.get(query);
      keys?.delete(key);
      if (keys?.size === 0) shelf?.delete(query);
      if (shelf?.size === 0) this.#shelves.delete(shelfOf(query));
    }
    this.#byKey.delete(key);
  }

  /** The objects that were looking for this entry. */
  *answeredBy(entry: Entry, bringsNewKey: boolean): Iterable<string> {
    const pairs = Object.entries(entry.labels).map(([key, value]) => `${key}=${value}`);
    for (const shelf of [UNPINNED, ...pairs, ...(bringsNewKey ? [NEW_KEY] : [])]) {
      for (const [query, keys] of this.#shelves.get(shelf) ?? []) if (answers(query, entry)) yield* keys;
    }
  }
}

function shelfOf(query: Query): string {
  if (query === ANY_NEW_KEY) return NEW_KEY;
  const pinned = query.selector.find(({ operator, values }) => operator === 'In' && values.length === 1);
  return pinned ? `${pinned.key}=${pinned.values[0]}` : UNPINNED;
}
