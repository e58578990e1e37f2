import type { Inventory, Snapshot } from '../../inventory/inventory.ts';
import { answers, LabelIndex, type Query } from '../../inventory/label-index.ts';
import type { Siblings } from '../../inventory/siblings.ts';
import type { Entry, View } from '../../inventory/view.ts';
import type { Admission } from '../../model/review-request.ts';
import type { Surroundings } from '../check.ts';

/** A mere warning is not worth listing more whole objects than this. */
const MAX_LISTED_FOR_ADVICE = 200;
const MAX_SIBLINGS_KEPT = 256;

/** One place to look for objects. */
export interface Layer {
  origin: 'inventory' | 'live' | 'dry-run';
  /** The snapshot holds at least what answers the query, or many such entries. */
  read<Data>(view: View<Data>, query: () => Query<Data>): Promise<Snapshot<Data>>;
}

/** Where one review looks: first in this process, and on a miss at whatever could know better. */
export class Layers {
  readonly quick: readonly Layer[];
  readonly #surroundings: Surroundings;
  readonly #admission: Admission | undefined;
  #peers: Layer[] | undefined;

  constructor(surroundings: Surroundings, admission?: Admission) {
    const { inventory, siblings } = surroundings;
    this.#surroundings = surroundings;
    this.#admission = admission;
    const cache: Layer = { origin: 'inventory', read: (view) => inventory.read(view) };
    this.quick =
      admission?.dryRun && siblings
        ? [cache, dryRunLayer(async (viewId) => siblings.recall(admission.user.username, viewId))]
        : [cache];
  }

  /** The quick layers and more, or undefined where there is no more to know. */
  thorough(mayDeny: boolean): readonly Layer[] | undefined {
    const { inventory, siblings } = this.#surroundings;
    const admission = this.#admission;
    if (!admission) return undefined;
    this.#peers ??= admission.dryRun && siblings?.askPeers ? [peerLayer(siblings, admission)] : [];
    const live = inventory.confirm ? [liveLayer(inventory, admission, mayDeny)] : [];
    if (live.length + this.#peers.length === 0) return undefined;
    return [...this.quick.slice(0, 1), ...live, ...this.quick.slice(1), ...this.#peers];
  }
}

function liveLayer(inventory: Inventory, { deadline }: Admission, mayDeny: boolean): Layer {
  return {
    origin: 'live',
    async read(view, makeQuery) {
      const query = makeQuery();
      const cached = await inventory.read(view);
      if (!mayDeny && !view.ownLabels && cached.state === 'known') {
        const listed = cached.index.select({ namespaces: query.namespaces, selector: [] }, MAX_LISTED_FOR_ADVICE);
        if (listed.length === MAX_LISTED_FOR_ADVICE) return cached;
      }
      return inventory.confirm?.(view, query, deadline) ?? cached;
    },
  };
}

function peerLayer(siblings: Siblings, { user, deadline }: Admission): Layer {
  const asked = new Map<string, Promise<Entry[] | undefined> | undefined>();
  return dryRunLayer(async (viewId) => {
    if (!asked.has(viewId)) asked.set(viewId, siblings.askPeers?.(user.username, viewId, deadline));
    return asked.get(viewId);
  });
}

function dryRunLayer(recall: (viewId: string) => Promise<Entry[] | undefined>): Layer {
  return {
    origin: 'dry-run',
    async read<Data>(view: View<Data>, makeQuery: () => Query<Data>): Promise<Snapshot<Data>> {
      const entries = (await recall(view.id)) as Entry<Data>[] | undefined;
      if (!entries) return { state: 'unknown', reason: 'another replica could not be asked about your dry runs' };
      const query = makeQuery();
      const answering = entries.filter((entry) => answers(query, entry));
      return { state: 'known', index: new LabelIndex(answering.slice(-MAX_SIBLINGS_KEPT)) };
    },
  };
}
