import { type ApiClient, hasStatus } from '../cluster/api-client.ts';
import type { ApiResource } from '../cluster/discovery.ts';
import { ListWatch, type WatchHandler } from '../cluster/list-watch.ts';
import { readObject } from '../cluster/read-object.ts';
import type { EntryChange } from '../cluster/watched-view.ts';
import type { AccessCheck } from '../inventory/access-check.ts';
import type { Inventory } from '../inventory/inventory.ts';
import type { KubeObject } from '../model/kube-object.ts';
import { messageOf } from '../model/text.ts';
import type { Engine } from '../review/engine.ts';
import { review } from '../review/review.ts';
import type { Logger } from '../telemetry/logger.ts';
import { Dependents, MAX_DEPENDENTS } from './dependents.ts';
import { type FaultListener, Faults, keyOf, splitKey } from './faults.ts';
import { Trace } from './trace.ts';

/** It catches what no trace can, such as a nearer miss, and sheds the links of objects that are gone. */
const PASS_INTERVAL_MS = 30 * 60_000;
/** A kind rests this many times as long as its list took, so that no amount of change keeps it being listed. */
const REST_FACTOR = 3;
const MIN_REST_MS = 1_000;
const READS_PER_TURN = 20;
const FAILURES_TO_GIVE_UP = 5;

/** Whoever can read a namespace reads its Events and Reports, so those name nothing outside it. */
const NO_ACCESS: AccessCheck = { canList: async () => false };

export interface KindAuditOptions {
  api: ApiClient;
  inventory: Inventory;
  engine(): Engine;
  listener: FaultListener;
  logger: Logger;
}

/** Keeps the findings of one kind current. It holds no object: it reviews each as it passes, and reads it again if need be. */
export class KindAudit {
  readonly resource: ApiResource;
  readonly faults: Faults;
  objects = 0;
  /** Whether the findings are all that can be had: the kind has been listed, or it keeps failing. */
  settled = false;
  /** The last error, until the watch works again. */
  failure: string | undefined;
  readonly #options: KindAuditOptions;
  readonly #dependents = new Dependents();
  readonly #stale = new Set<string>();
  #watching = new AbortController();
  #list: { startedAt: number; objects: number; unlisted: Set<string> } | undefined;
  #reading: string | undefined;
  #failures = 0;
  #passDueAt = 0;
  #restsUntil = 0;

  constructor(resource: ApiResource, options: KindAuditOptions) {
    this.resource = resource;
    this.faults = new Faults(options.listener);
    this.#options = options;
  }

  get isListing(): boolean {
    return this.#list !== undefined;
  }

  /** Has every object reviewed again, soon. */
  invalidate(): void {
    this.#passDueAt = 0;
  }

  notice(change: EntryChange): void {
    for (const key of this.#dependents.affectedBy(change)) {
      if (this.#stale.size < MAX_DEPENDENTS) this.#stale.add(key);
      else this.invalidate();
    }
  }

  async isDueForPass(): Promise<boolean> {
    if (this.#list || Date.now() < this.#restsUntil) return false;
    return Date.now() >= this.#passDueAt || this.#dependents.hasNewView(this.#options.inventory);
  }

  /** A pass is a new list and watch, so an object's versions always arrive in order. */
  startPass(): void {
    this.#watching.abort();
    this.#watching = new AbortController();
    void new ListWatch(this.#options.api, this.resource, { signal: this.#watching.signal }, this.#handler()).run();
  }

  /** Reads and reviews some of the objects that a change may have affected. */
  async refresh(signal: AbortSignal): Promise<void> {
    for (const key of [...this.#stale].slice(0, READS_PER_TURN)) {
      if (!this.#stale.delete(key)) continue;
      this.#reading = key;
      const object = await readObject(this.#options.api, this.resource, { ...splitKey(key), signal }).catch((error) => {
        this.#stale.add(key);
        throw error;
      });
      // Meanwhile the watch may have brought a newer version, or the object's end.
      if (object && this.#reading === key) await this.#review(key, object);
    }
  }

  stop(): void {
    this.#watching.abort();
    this.#stale.clear();
    this.#reading = undefined;
    for (const key of this.faults.all.keys()) this.faults.remove(key);
  }

  #handler(): WatchHandler {
    return {
      listing: () => {
        this.#list = { startedAt: Date.now(), objects: 0, unlisted: new Set(this.faults.all.keys()) };
        this.#passDueAt = Date.now() + PASS_INTERVAL_MS;
        this.#dependents.reset();
      },
      changed: (object, isNew) => {
        if (this.#list) this.#list.objects++;
        else if (isNew) this.objects++;
        return this.#review(this.#supersede(object), object);
      },
      removed: (object) => {
        this.objects--;
        this.#drop(this.#supersede(object));
      },
      listed: () => this.#endList(),
      current: () => {
        this.failure = undefined;
        this.#failures = 0;
      },
      failed: (error) => this.#fail(error),
    };
  }

  #supersede(object: KubeObject): string {
    const key = keyOf(object);
    this.#list?.unlisted.delete(key);
    this.#stale.delete(key);
    if (this.#reading === key) this.#reading = undefined;
    return key;
  }

  #endList(): void {
    if (!this.#list) return;
    const { startedAt, objects, unlisted } = this.#list;
    for (const key of unlisted) this.#drop(key);
    if (this.#reading !== undefined && unlisted.has(this.#reading)) this.#reading = undefined;
    const ms = Date.now() - startedAt;
    this.#restsUntil = Date.now() + Math.max(MIN_REST_MS, REST_FACTOR * ms);
    this.#options.logger.debug({ kind: this.resource.key, objects, ms }, 'audited');
    this.objects = objects;
    this.settled = true;
    this.#list = undefined;
  }

  #fail(error: unknown): void {
    const failure = messageOf(error);
    if (failure !== this.failure)
      this.#options.logger.warn({ kind: this.resource.key, error: failure }, 'cannot audit');
    this.failure = failure;
    this.settled ||= hasStatus(error, 403) || ++this.#failures >= FAILURES_TO_GIVE_UP;
    this.#list = undefined;
  }

  async #review(key: string, object: KubeObject): Promise<void> {
    // A review finds nothing in a terminating object, which is not the same as its fault being mended.
    if (object.metadata.deletionTimestamp) return this.#drop(key);
    const { inventory, engine, logger } = this.#options;
    const trace = new Trace(inventory);
    try {
      const { findings } = await review({ object }, { engine: engine(), inventory: trace, access: NO_ACCESS });
      this.#dependents.record(key, trace, this.faults.set(key, object, findings));
    } catch (error) {
      logger.error({ kind: this.resource.key, ...splitKey(key), error: messageOf(error) }, 'cannot review');
    }
  }

  #drop(key: string): void {
    this.faults.remove(key);
    this.#dependents.forget(key);
  }
}
