import type { Siblings } from './siblings.ts';
import type { Entry } from './view.ts';

const LIFETIME_MS = 30_000;
/** Counted as JSON. It holds about 20,000 ordinary entries, more than an installer dry-runs in 30 s. */
const MAX_BYTES = 4 * 2 ** 20;

interface Remembered {
  group: string;
  id: string;
  entry: Entry;
  expires: number;
  bytes: number;
}

export class DryRunMemory implements Siblings {
  readonly #oldestFirst = new Set<Remembered>();
  readonly #groups = new Map<string, Map<string, Remembered>>();
  readonly #now: () => number;
  #bytes = 0;

  constructor(now: () => number = Date.now) {
    this.#now = now;
  }

  remember(user: string, viewId: string, entry: Entry): void {
    const group = JSON.stringify([user, viewId]);
    const id = `${entry.namespace}/${entry.name}`;
    const previous = this.#groups.get(group)?.get(id);
    if (previous) this.#forget(previous);
    const bytes = group.length + JSON.stringify(entry).length;
    const remembered = { group, id, entry, bytes, expires: this.#now() + LIFETIME_MS };
    this.#groups.set(group, (this.#groups.get(group) ?? new Map()).set(id, remembered));
    this.#oldestFirst.add(remembered);
    this.#bytes += bytes;
    this.#evict();
  }

  recall(user: string, viewId: string): Entry[] {
    this.#evict();
    return Array.from(this.#groups.get(JSON.stringify([user, viewId]))?.values() ?? [], ({ entry }) => entry);
  }

  #evict(): void {
    const now = this.#now();
    for (const remembered of this.#oldestFirst) {
      if (remembered.expires > now && this.#bytes <= MAX_BYTES) return;
      this.#forget(remembered);
    }
  }

  #forget(remembered: Remembered): void {
    const group = this.#groups.get(remembered.group);
    group?.delete(remembered.id);
    if (group?.size === 0) this.#groups.delete(remembered.group);
    this.#oldestFirst.delete(remembered);
    this.#bytes -= remembered.bytes;
  }
}
