import type { Inventory, Snapshot } from '../inventory/inventory.ts';
import type { Query, ReadonlyIndex } from '../inventory/label-index.ts';
import type { Entry, View } from '../inventory/view.ts';
import { ANY_NEW_KEY } from './open-queries.ts';

/** A lookup may return thousands of entries. Past this many, the next full pass notices a change to one. */
const MAX_ENTRIES = 32;
/** In one view. An object has at most 100 selectors. */
const MAX_QUERIES = 256;
const ANY_ENTRY: Query = { selector: [] };

/** What a view had to offer, short of entries. */
export type Lack = 'empty' | 'unknown' | 'off';

export function lackOf(snapshot: Snapshot): Lack | undefined {
  if (snapshot.state !== 'known') return snapshot.state;
  return snapshot.index.size === 0 ? 'empty' : undefined;
}

/** An inventory for one review, which notes what the verdict rests on. */
export class Trace implements Inventory {
  /** Entries that the review found. */
  readonly found = new Set<Entry>();
  /** Entries that it looked through for a near miss. */
  readonly sampled = new Set<Entry>();
  /** What it looked for in vain, by view id. */
  readonly unanswered = new Map<string, Query[]>();
  readonly lacking = new Map<View, Lack>();
  /** An open query may look up an entry long after the review, such as the Namespace of a new candidate. */
  onLateFind: ((entry: Entry) => void) | undefined;
  readonly #inventory: Inventory;

  constructor(inventory: Inventory) {
    this.#inventory = inventory;
  }

  async read<Data>(view: View<Data>): Promise<Snapshot<Data>> {
    const snapshot = await this.#inventory.read(view);
    const lack = lackOf(snapshot);
    if (lack) this.lacking.set(view, lack);
    if (lack === 'empty') this.unanswered.set(view.id, [ANY_ENTRY]);
    if (lack || snapshot.state !== 'known') return snapshot;
    return { state: 'known', index: new TracedIndex(snapshot.index, view.id, this) };
  }

  leaveOpen(viewId: string, query: Query): void {
    const queries = this.unanswered.get(viewId);
    if (!queries) this.unanswered.set(viewId, [query]);
    else if (queries.length < MAX_QUERIES) queries.push(query);
  }
}

class TracedIndex<Data> implements ReadonlyIndex<Data> {
  readonly #index: ReadonlyIndex<Data>;
  readonly #viewId: string;
  readonly #trace: Trace;

  constructor(index: ReadonlyIndex<Data>, viewId: string, trace: Trace) {
    this.#index = index;
    this.#viewId = viewId;
    this.#trace = trace;
  }

  get size(): number {
    return this.#index.size;
  }

  get(namespace: string, name: string): Entry<Data> | undefined {
    const entry = this.#index.get(namespace, name);
    if (!entry) this.#trace.leaveOpen(this.#viewId, byName(namespace, name));
    else if (this.#trace.onLateFind) this.#trace.onLateFind(entry);
    else this.#trace.found.add(entry);
    return entry;
  }

  /** A caller that bounds its effort wants a sample. Any other decides on the answer. */
  select(query: Query<Data>, limit?: number, effort?: number): Entry<Data>[] {
    const entries = this.#index.select(query, limit, effort);
    const kept = effort === undefined ? this.#trace.found : this.#trace.sampled;
    for (const entry of entries.slice(0, MAX_ENTRIES)) kept.add(entry);
    if (effort === undefined && entries.length === 0) this.#trace.leaveOpen(this.#viewId, query as Query);
    return entries;
  }

  /** A caller makes its queries from these, so a new key would have it ask another. */
  keys(): Iterable<string> {
    this.#trace.leaveOpen(this.#viewId, ANY_NEW_KEY);
    return this.#index.keys();
  }

  values(key: string): Iterable<string> {
    return this.#index.values(key);
  }

  countValues(key: string): number {
    return this.#index.countValues(key);
  }

  hasValue(key: string, value: string): boolean {
    return this.#index.hasValue(key, value);
  }
}

function byName(namespace: string, name: string): Query {
  return { namespaces: [namespace], selector: [], where: (entry) => entry.name === name };
}
