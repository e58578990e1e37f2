import type { Inventory, Snapshot } from '../inventory/inventory.ts';
import { LabelIndex, type Query } from '../inventory/label-index.ts';
import type { Need, View } from '../inventory/view.ts';
import type { KindKey } from '../model/kind.ts';
import { repeat } from '../model/repeat.ts';
import type { Deadline } from '../model/review-request.ts';
import { Semaphore } from '../model/semaphore.ts';
import { warnOf } from '../telemetry/logger.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import type { ApiResource, Discovery } from './discovery.ts';
import { KindWatch, type KindWatchOptions } from './kind-watch.ts';
import { readView, reasonFor } from './read-view.ts';
import { type EntryChange, WatchedView } from './watched-view.ts';

const DISCOVERY_INTERVAL_MS = 3_000;
const MAX_LIVE_READS = 16;
const MAX_WAITING_READS = 1_024;
const ENOUGH_CONFIRMED = 1_000;

export interface LiveInventoryOptions extends KindWatchOptions {
  discovery: Discovery;
  metrics: Metrics;
  readSecrets: boolean;
}

/** The cluster's objects, as far as the policies need them, kept current by watches. */
export class LiveInventory implements Inventory {
  readonly #options: LiveInventoryOptions;
  readonly #listeners = new Set<(change: EntryChange) => void>();
  readonly #watches = new Map<KindKey, KindWatch>();
  readonly #reads = new Semaphore(MAX_LIVE_READS, MAX_WAITING_READS);
  readonly #notInstalled: Snapshot = { state: 'known', index: new LabelIndex() };
  #views = new Map<string, WatchedView>();
  #needs: readonly Need[] = [];
  #reconciledVersion = 0;

  constructor(options: LiveInventoryOptions) {
    this.#options = options;
    const perKind = (measure: (watch: KindWatch) => number) => () =>
      Array.from(this.#watches, ([kind, watch]) => [{ kind }, measure(watch)] as const);
    options.metrics.gauge(
      { name: 'kubevet_inventory_objects', help: 'Objects in the inventory.', labels: ['kind'] },
      perKind(({ views }) => Math.max(...views.map(({ size }) => size))),
    );
    options.metrics.gauge(
      {
        name: 'kubevet_inventory_staleness_seconds',
        help: 'Time since a watch last showed it is current.',
        labels: ['kind'],
      },
      perKind(({ currentAt }) => (Date.now() - currentAt) / 1000),
    );
  }

  /** Whether every needed kind has been listed, or has failed to be. */
  get settled(): boolean {
    return this.#reconciledVersion > 0 && [...this.#watches.values()].every(({ settled }) => settled);
  }

  /** Follows the kinds that come and go, until the signal is aborted. */
  async run(signal: AbortSignal): Promise<void> {
    const onError = warnOf(this.#options.logger, 'cannot discover kinds');
    await repeat(() => this.#discover(signal), { everyMs: DISCOVERY_INTERVAL_MS, signal, onError });
    this.setNeeds([]);
  }

  setNeeds(needs: readonly Need[]): void {
    this.#needs = needs;
    this.#reconcile();
  }

  /** Tells the listener of each changed entry, until the signal is aborted. */
  onChange(listener: (change: EntryChange) => void, signal: AbortSignal): void {
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => this.#listeners.delete(listener));
  }

  mayRead(kind: KindKey): boolean {
    return kind !== 'Secret' || this.#options.readSecrets;
  }

  async read<Data>(view: View<Data>): Promise<Snapshot<Data>> {
    const watched = this.#views.get(view.id);
    if (watched) return watched.snapshot as Snapshot<Data>;
    if (!this.mayRead(view.kind)) return { state: 'off' };
    const { discovery } = this.#options;
    if (discovery.version > 0 && !discovery.find(view.kind)) return this.#notInstalled as Snapshot<Data>;
    return { state: 'unknown', reason: 'it is not being watched yet' };
  }

  async confirm<Data>(view: View<Data>, query: Query<Data>, deadline: Deadline): Promise<Snapshot<Data>> {
    if (!this.mayRead(view.kind)) return { state: 'off' };
    if (!(await this.#reads.acquire(1, deadline))) return { state: 'unknown', reason: 'too many lists are waiting' };
    const { api, discovery } = this.#options;
    const { signal } = deadline;
    try {
      // Its CRD may have been installed a moment ago.
      if (!discovery.find(view.kind)) await this.#discover(signal);
      const resource = discovery.find(view.kind);
      if (!resource) return this.#notInstalled as Snapshot<Data>;
      return await readView(api, { view, resource, query, enough: ENOUGH_CONFIRMED, signal });
    } catch (error) {
      return { state: 'unknown', reason: reasonFor(error) };
    } finally {
      this.#reads.release(1);
    }
  }

  async #discover(signal: AbortSignal): Promise<void> {
    await this.#options.discovery.refresh(signal);
    if (this.#options.discovery.version !== this.#reconciledVersion) this.#reconcile();
  }

  #reconcile(): void {
    const { discovery } = this.#options;
    this.#reconciledVersion = discovery.version;
    const views = new Map<string, WatchedView>();
    const byKind = new Map<KindKey, WatchedView[]>();
    for (const { view, neededBy } of this.#needs) {
      if (views.has(view.id) || !this.mayRead(view.kind) || !discovery.find(view.kind)) continue;
      if (!neededBy.some((kind) => this.mayRead(kind) && discovery.serves(kind))) continue;
      const watched = this.#views.get(view.id) ?? new WatchedView(view, (change) => this.#announce(change));
      views.set(view.id, watched);
      byKind.set(view.kind, [...(byKind.get(view.kind) ?? []), watched]);
    }
    this.#views = views;
    for (const kind of new Set([...this.#watches.keys(), ...byKind.keys()])) this.#watch(kind, byKind.get(kind));
  }

  #watch(kind: KindKey, views: WatchedView[] | undefined): void {
    const resource = this.#options.discovery.find(kind) as ApiResource;
    const running = this.#watches.get(kind);
    if (views && running?.feeds(resource, views)) return;
    running?.stop();
    if (views) this.#watches.set(kind, new KindWatch(resource, views, this.#options));
    else this.#watches.delete(kind);
  }

  #announce(change: EntryChange): void {
    for (const listener of this.#listeners) listener(change);
  }
}
