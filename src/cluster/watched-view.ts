import { isDeepStrictEqual } from 'node:util';
import type { Snapshot } from '../inventory/inventory.ts';
import { LabelIndex } from '../inventory/label-index.ts';
import { SharedParts } from '../inventory/shared-parts.ts';
import { type Entry, entryOf, type View } from '../inventory/view.ts';
import { type KubeObject, nameOf, namespaceOf } from '../model/kube-object.ts';

export interface EntryChange {
  view: View;
  before: Entry | undefined;
  after: Entry | undefined;
  /** Whether `after` has a label key that no entry had. */
  bringsNewKey: boolean;
}

/** One view's index, kept in step with a watch. An entry stays the same object for as long as it is unchanged. */
export class WatchedView {
  readonly view: View;
  readonly #index = new LabelIndex();
  readonly #parts = new SharedParts();
  readonly #onChange: (change: EntryChange) => void;
  #snapshot: Snapshot = { state: 'unknown', reason: 'it has not been listed yet' };
  #unlisted: Set<Entry> | undefined;

  constructor(view: View, onChange: (change: EntryChange) => void) {
    this.view = view;
    this.#onChange = onChange;
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get size(): number {
    return this.#index.size;
  }

  /** The index is updated in place, so a relist needs no second copy and reviews go on meanwhile. */
  beginList(): void {
    this.#unlisted = new Set(this.#index.select({ selector: [] }));
  }

  endList(): void {
    for (const entry of this.#unlisted ?? []) this.#replace(entry, undefined);
    this.#unlisted = undefined;
    this.#parts.forget();
    this.#snapshot = { state: 'known', index: this.#index };
  }

  /** A view that has been listed carries on from what it knew, since every miss is confirmed anyway. */
  fail(reason: string): void {
    if (this.#snapshot.state !== 'known') this.#snapshot = { state: 'unknown', reason };
  }

  set(object: KubeObject): void {
    const before = this.#entryFor(object);
    if (before) this.#unlisted?.delete(before);
    const after = entryOf(this.view, object);
    if (!isDeepStrictEqual(before, after)) this.#replace(before, after && this.#compact(after));
  }

  remove(object: KubeObject): void {
    const before = this.#entryFor(object);
    if (before) this.#replace(before, undefined);
  }

  #compact({ namespace, name, labels, data }: Entry): Entry {
    const parts = this.#parts;
    return {
      namespace: parts.share(namespace),
      name: parts.share(name),
      labels: parts.share(labels),
      data: parts.share(data),
    };
  }

  #entryFor(object: KubeObject): Entry | undefined {
    return this.#index.get(namespaceOf(object), nameOf(object));
  }

  #replace(before: Entry | undefined, after: Entry | undefined): void {
    const bringsNewKey = Object.keys(after?.labels ?? {}).some((key) => this.#index.countValues(key) === 0);
    if (after) this.#index.set(after);
    else if (before) this.#index.delete(before.namespace, before.name);
    this.#onChange({ view: this.view, before, after, bringsNewKey });
  }
}
