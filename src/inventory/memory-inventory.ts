import { groupBy } from '../model/group-by.ts';
import { type KindKey, kindOf } from '../model/kind.ts';
import { type KubeObject, nameOf, namespaceOf } from '../model/kube-object.ts';
import type { Inventory, Snapshot } from './inventory.ts';
import { LabelIndex } from './label-index.ts';
import { entryOf, type View } from './view.ts';

/** A fixed set of objects, laid over `base` when there is one. Of two objects with one name, the later counts. */
export class MemoryInventory implements Inventory {
  readonly #objects: ReadonlyMap<KindKey, KubeObject[]>;
  readonly #snapshots = new Map<string, Promise<Snapshot>>();
  readonly #base: Inventory | undefined;

  constructor(objects: Iterable<KubeObject>, base?: Inventory) {
    this.#objects = groupBy(objects, kindOf);
    this.#base = base;
  }

  read<Data>(view: View<Data>): Promise<Snapshot<Data>> {
    let snapshot = this.#snapshots.get(view.id);
    if (!snapshot) {
      snapshot = this.#build(view);
      this.#snapshots.set(view.id, snapshot);
    }
    return snapshot as Promise<Snapshot<Data>>;
  }

  async #build(view: View): Promise<Snapshot> {
    const below = await this.#base?.read(view);
    if (below && below.state !== 'known') return below;
    const index = new LabelIndex(below?.index.select({ selector: [] }));
    for (const object of this.#objects.get(view.kind) ?? []) layOver(index, view, object);
    return { state: 'known', index };
  }
}

/** The object takes the place of its namesake, even where the view leaves it out. */
export function layOver(index: LabelIndex, view: View, object: KubeObject): void {
  const entry = entryOf(view, object);
  if (entry) index.set(entry);
  else index.delete(namespaceOf(object), nameOf(object));
}
