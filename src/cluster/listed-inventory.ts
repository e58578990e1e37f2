import type { Inventory, Snapshot } from '../inventory/inventory.ts';
import { LabelIndex } from '../inventory/label-index.ts';
import type { View } from '../inventory/view.ts';
import type { ApiClient } from './api-client.ts';
import type { Discovery } from './discovery.ts';
import { readView } from './read-view.ts';

/** A cluster as one command sees it: each view is listed once, when it is first read. Refresh discovery first. */
export class ListedInventory implements Inventory {
  readonly #api: ApiClient;
  readonly #discovery: Discovery;
  readonly #snapshots = new Map<string, Promise<Snapshot>>();

  constructor(api: ApiClient, discovery: Discovery) {
    this.#api = api;
    this.#discovery = discovery;
  }

  read<Data>(view: View<Data>): Promise<Snapshot<Data>> {
    const snapshot = this.#snapshots.get(view.id) ?? this.#list(view);
    this.#snapshots.set(view.id, snapshot);
    return snapshot as Promise<Snapshot<Data>>;
  }

  async #list(view: View): Promise<Snapshot> {
    const resource = this.#discovery.find(view.kind);
    if (!resource) return { state: 'known', index: new LabelIndex() };
    const snapshot = await readView(this.#api, { view, resource });
    return snapshot.state === 'unknown' && view.kind === 'Secret' ? { state: 'off' } : snapshot;
  }
}
