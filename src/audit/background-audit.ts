import type { ApiClient } from '../cluster/api-client.ts';
import type { Discovery } from '../cluster/discovery.ts';
import type { LiveInventory } from '../cluster/live-inventory.ts';
import type { KindKey } from '../model/kind.ts';
import { repeat } from '../model/repeat.ts';
import type { Engine } from '../review/engine.ts';
import { type Logger, warnOf } from '../telemetry/logger.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { declareGauges } from './audit-gauges.ts';
import { auditedKinds } from './audited-kinds.ts';
import { EventPoster } from './event-poster.ts';
import { KindAudit } from './kind-audit.ts';
import { ReportWriter } from './report-writer.ts';

const TURN_MS = 250;
const REPORT_INTERVAL_MS = 5_000;
/** Each holds a page in memory. With two, one large kind does not hold up the rest. */
const LISTS_AT_ONCE = 2;

export interface BackgroundAuditOptions {
  api: ApiClient;
  discovery: Discovery;
  inventory: LiveInventory;
  engine(): Engine;
  logger: Logger;
  metrics: Metrics;
}

/** Reviews what a cluster stores and follows its changes, for one term as leader. */
export class BackgroundAudit {
  readonly #options: BackgroundAuditOptions;
  readonly #audits = new Map<KindKey, KindAudit>();
  readonly #events: EventPoster;
  #plannedFor: { engine: Engine; discovery: number } | undefined;
  #announced = false;

  constructor(options: BackgroundAuditOptions) {
    this.#options = options;
    this.#events = new EventPoster(options.api);
  }

  async run(term: AbortSignal): Promise<void> {
    const { api, discovery, inventory, logger, metrics } = this.#options;
    const reports = new ReportWriter(api, discovery);
    const every = (everyMs: number, failure: string, task: () => unknown): Promise<void> =>
      repeat(task, { everyMs, signal: term, onError: warnOf(logger, failure) });
    declareGauges(metrics, () => (term.aborted ? [] : this.#audits.values()));
    inventory.onChange((change) => {
      for (const audit of this.#audits.values()) audit.notice(change);
    }, term);
    await Promise.all([
      every(TURN_MS, 'cannot audit', () => this.#startPasses()),
      every(TURN_MS, 'cannot read an object to audit', () => this.#refresh(term)),
      every(TURN_MS, 'cannot post an Event', () => this.#events.post(term)),
      every(REPORT_INTERVAL_MS, 'cannot write a Report', async () => {
        // Before every kind is in, a new leader would strike out findings only to put them back.
        if (this.#isSettled())
          await reports.write(
            Array.from(this.#audits.values(), ({ faults }) => faults),
            term,
          );
      }),
    ]);
    for (const audit of this.#audits.values()) audit.stop();
    this.#audits.clear();
  }

  #isSettled(): boolean {
    return this.#plannedFor !== undefined && [...this.#audits.values()].every(({ settled }) => settled);
  }

  async #startPasses(): Promise<void> {
    if (!this.#options.inventory.settled) return;
    this.#plan();
    const audits = [...this.#audits.values()];
    let listing = audits.filter(({ isListing }) => isListing).length;
    for (const audit of audits) {
      if (listing >= LISTS_AT_ONCE || !(await audit.isDueForPass())) continue;
      audit.startPass();
      listing++;
    }
    if (this.#announced || !this.#isSettled()) return;
    this.#announced = true;
    const objects = audits.reduce((sum, audit) => sum + audit.objects, 0);
    this.#options.logger.info({ kinds: audits.length, objects }, 'audited the cluster');
  }

  /** Follows the kinds that come and go, and the policies. */
  #plan(): void {
    const { discovery, inventory } = this.#options;
    const engine = this.#options.engine();
    const planned = this.#plannedFor;
    if (planned?.engine === engine && planned.discovery === discovery.version) return;
    this.#plannedFor = { engine, discovery: discovery.version };
    const resources = auditedKinds(engine)
      .flatMap((kind) => discovery.find(kind) ?? [])
      .filter(({ key, verbs }) => inventory.mayRead(key) && verbs.includes('watch'));
    for (const [kind, audit] of this.#audits) {
      if (planned?.engine !== engine) audit.invalidate();
      if (resources.some(({ key, apiVersion }) => key === kind && apiVersion === audit.resource.apiVersion)) continue;
      audit.stop();
      this.#audits.delete(kind);
    }
    for (const resource of resources.filter(({ key }) => !this.#audits.has(key))) {
      this.#audits.set(resource.key, new KindAudit(resource, { ...this.#options, listener: this.#events }));
    }
  }

  async #refresh(term: AbortSignal): Promise<void> {
    const outcomes = await Promise.allSettled(Array.from(this.#audits.values(), (audit) => audit.refresh(term)));
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
