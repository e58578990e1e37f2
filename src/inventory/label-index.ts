import { labelValue } from '../model/kube-object.ts';
import { matches, type Requirement, type Selector } from '../model/label-selector.ts';
import { Posting } from './posting.ts';
import { ValueFilter } from './value-filter.ts';
import type { Entry } from './view.ts';

/** With fewer values, a key's Map is quick enough by itself. */
export const VALUES_TO_FILTER = 2_048;

export interface Query<Data = unknown> {
  /** Undefined means every namespace. Cluster-scoped objects are in the namespace `''`. */
  readonly namespaces?: readonly string[] | undefined;
  readonly selector: Selector;
  /** A further test, for what labels cannot say. It narrows the answer and not the walk. */
  where?(entry: Entry<Data>): boolean;
}

export function answers<Data>(query: Query<Data>, entry: Entry<Data>): boolean {
  const inScope = query.namespaces?.includes(entry.namespace) ?? true;
  return inScope && matches(entry.labels, query.selector) && (query.where?.(entry) ?? true);
}

export interface ReadonlyIndex<Data = unknown> {
  readonly size: number;
  get(namespace: string, name: string): Entry<Data> | undefined;
  /** Up to `limit` matches. `effort` bounds the entries examined, for callers who can do with a partial answer. */
  select(query: Query<Data>, limit?: number, effort?: number): Entry<Data>[];
  /** Every label key in use. */
  keys(): Iterable<string>;
  /** Every value in use for a key. */
  values(key: string): Iterable<string>;
  countValues(key: string): number;
  hasValue(key: string, value: string): boolean;
}

interface KeyIndex<Data> {
  /** Most values belong to one object, which is stored bare to save memory. */
  readonly values: Map<string, Entry<Data> | Posting<Data>>;
  readonly carriers: Map<string, number>;
  /** Made when `hasValue` first needs it. */
  filter?: ValueFilter | undefined;
}

/** Entries by namespace, name and label. A query walks only the entries of its narrowest term. */
export class LabelIndex<Data = unknown> implements ReadonlyIndex<Data> {
  readonly #namespaces = new Map<string, Map<string, Entry<Data>>>();
  readonly #keys = new Map<string, KeyIndex<Data>>();
  #size = 0;

  constructor(entries: Iterable<Entry<Data>> = []) {
    for (const entry of entries) this.set(entry);
  }

  get size(): number {
    return this.#size;
  }

  get(namespace: string, name: string): Entry<Data> | undefined {
    return this.#namespaces.get(namespace)?.get(name);
  }

  keys(): Iterable<string> {
    return this.#keys.keys();
  }

  values(key: string): Iterable<string> {
    return this.#keys.get(key)?.values.keys() ?? [];
  }

  countValues(key: string): number {
    return this.#keys.get(key)?.values.size ?? 0;
  }

  hasValue(key: string, value: string): boolean {
    const index = this.#keys.get(key);
    if (!index || index.values.size < VALUES_TO_FILTER) return index?.values.has(value) ?? false;
    index.filter ??= new ValueFilter(index.values.keys(), index.values.size);
    return index.filter.mayHave(value) && index.values.has(value);
  }

  set(entry: Entry<Data>): void {
    this.delete(entry.namespace, entry.name);
    const names = this.#namespaces.get(entry.namespace) ?? new Map<string, Entry<Data>>();
    this.#namespaces.set(entry.namespace, names.set(entry.name, entry));
    this.#size++;
    for (const key of Object.keys(entry.labels)) {
      const value = labelValue(entry.labels, key);
      if (value !== undefined) this.#link(entry, key, value);
    }
  }

  delete(namespace: string, name: string): void {
    const names = this.#namespaces.get(namespace);
    const entry = names?.get(name);
    if (!names || !entry) return;
    names.delete(name);
    if (names.size === 0) this.#namespaces.delete(namespace);
    this.#size--;
    for (const key of Object.keys(entry.labels)) {
      const value = labelValue(entry.labels, key);
      if (value !== undefined) this.#unlink(entry, key, value);
    }
  }

  select({ namespaces, selector, where }: Query<Data>, limit = Infinity, effort = Infinity): Entry<Data>[] {
    const found: Entry<Data>[] = [];
    let examined = 0;
    for (const namespace of namespaces === undefined ? [undefined] : distinct(namespaces)) {
      for (const entry of this.#candidates(namespace, selector)) {
        if (matches(entry.labels, selector) && (!where || where(entry))) found.push(entry);
        if (found.length >= limit || ++examined >= effort) return found;
      }
    }
    return found;
  }

  #link(entry: Entry<Data>, key: string, value: string): void {
    const index: KeyIndex<Data> = this.#keys.get(key) ?? { values: new Map(), carriers: new Map() };
    this.#keys.set(key, index);
    index.carriers.set(entry.namespace, (index.carriers.get(entry.namespace) ?? 0) + 1);
    const held = index.values.get(value);
    if (!held && index.filter?.add(value) === false) index.filter = undefined;
    if (held instanceof Posting) held.add(entry);
    else index.values.set(value, held ? new Posting(held, entry) : entry);
  }

  #unlink(entry: Entry<Data>, key: string, value: string): void {
    const index = this.#keys.get(key) as KeyIndex<Data>;
    const held = index.values.get(value);
    if (held instanceof Posting && held.count() > 1) held.delete(entry);
    else index.values.delete(value);
    const carriers = (index.carriers.get(entry.namespace) ?? 0) - 1;
    if (carriers > 0) index.carriers.set(entry.namespace, carriers);
    else index.carriers.delete(entry.namespace);
    if (index.values.size === 0) this.#keys.delete(key);
  }

  #candidates(namespace: string | undefined, selector: Selector): Iterable<Entry<Data>> {
    const inScope = namespace === undefined ? this.#size : (this.#namespaces.get(namespace)?.size ?? 0);
    let narrowest: Requirement | undefined;
    let fewest = inScope;
    for (const requirement of selector) {
      const cost = this.#cost(namespace, requirement, inScope);
      if (cost === 0) return [];
      if (cost >= fewest) continue;
      narrowest = requirement;
      fewest = cost;
    }
    return narrowest ? this.#having(namespace, narrowest) : this.#within(namespace);
  }

  /** The steps it takes to walk a term's entries: 0 when it has none, and all in scope for a negative term. */
  #cost(namespace: string | undefined, requirement: Requirement, inScope: number): number {
    const having = this.#countHaving(namespace, requirement);
    if (requirement.operator === 'In') return having;
    if (requirement.operator !== 'Exists') return having === inScope ? 0 : inScope;
    return having && having + this.countValues(requirement.key);
  }

  /** How many entries have one of the term's values, or its key when it lists none. */
  #countHaving(namespace: string | undefined, { key, operator, values }: Requirement): number {
    const index = this.#keys.get(key);
    if (!index) return 0;
    let count = 0;
    if (operator === 'Exists' || operator === 'DoesNotExist') {
      if (namespace !== undefined) return index.carriers.get(namespace) ?? 0;
      for (const carriers of index.carriers.values()) count += carriers;
      return count;
    }
    for (const value of distinct(values)) count += countIn(index.values.get(value), namespace);
    return count;
  }

  *#having(namespace: string | undefined, { key, operator, values }: Requirement): Iterable<Entry<Data>> {
    const index = this.#keys.get(key) as KeyIndex<Data>;
    for (const value of operator === 'Exists' ? index.values.keys() : distinct(values)) {
      const held = index.values.get(value);
      if (held instanceof Posting) yield* held.entries(namespace);
      else if (held && countIn(held, namespace) > 0) yield held;
    }
  }

  *#within(namespace: string | undefined): Iterable<Entry<Data>> {
    if (namespace !== undefined) yield* this.#namespaces.get(namespace)?.values() ?? [];
    else for (const names of this.#namespaces.values()) yield* names.values();
  }
}

function countIn<Data>(held: Entry<Data> | Posting<Data> | undefined, namespace: string | undefined): number {
  if (held instanceof Posting) return held.count(namespace);
  return held && (namespace === undefined || held.namespace === namespace) ? 1 : 0;
}

function distinct(values: readonly string[]): Iterable<string> {
  return values.length > 1 ? new Set(values) : values;
}
