import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { ObjectMeta } from '../model/kube-object.ts';
import { repeat } from '../model/repeat.ts';
import { type Logger, warnOf } from '../telemetry/logger.ts';
import { type ApiClient, hasStatus } from './api-client.ts';
import { apiPath } from './api-path.ts';

const LEASES = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', resource: 'leases' };
const DURATION_SECONDS = 15;
/** A holder that cannot renew steps down well before anyone else may take over. */
const STEP_DOWN_MS = 10_000;
const RETRY_MS = 2_000;

interface LeaseObject {
  metadata: ObjectMeta;
  spec?: { holderIdentity?: string | undefined };
}

/** Elects one replica. Expiry is timed on this replica's clock from the last change it saw, so skew does no harm. */
export class Lease {
  readonly #api: ApiClient;
  readonly #name: { namespace: string; name: string };
  readonly #logger: Logger;
  readonly #identity = `${hostname()}_${randomBytes(4).toString('hex')}`;
  #seen: { version: string | undefined; at: number } | undefined;
  #term: { ending: AbortController; timer: NodeJS.Timeout } | undefined;

  constructor(api: ApiClient, name: { namespace: string; name: string }, logger: Logger) {
    this.#api = api;
    this.#name = name;
    this.#logger = logger;
  }

  /** Calls `lead` at the start of each term, with a signal for its end. It hands the Lease back when it stops. */
  async run(lead: (term: AbortSignal) => void, signal: AbortSignal): Promise<void> {
    const onError = warnOf(this.#logger, 'cannot hold the lease');
    const campaign = async (): Promise<void> => {
      if (!(await this.#write(this.#identity))) return this.#stepDown();
      if (this.#term) return void this.#term.timer.refresh();
      this.#term = { ending: new AbortController(), timer: setTimeout(() => this.#stepDown(), STEP_DOWN_MS) };
      this.#logger.info({ identity: this.#identity }, 'leading');
      lead(this.#term.ending.signal);
    };
    await repeat(campaign, { everyMs: RETRY_MS, signal, onError });
    if (!this.#term) return;
    this.#stepDown();
    await this.#write(undefined).catch(onError);
  }

  #stepDown(): void {
    if (!this.#term) return;
    clearTimeout(this.#term.timer);
    this.#term.ending.abort();
    this.#term = undefined;
    this.#logger.info({ identity: this.#identity }, 'no longer leading');
  }

  /** False when another replica holds the Lease, or has just taken it. */
  async #write(holderIdentity: string | undefined): Promise<boolean> {
    const { namespace, name } = this.#name;
    const path = apiPath(LEASES, namespace, name);
    const signal = AbortSignal.timeout(2 * RETRY_MS);
    const lease = await this.#api.find<LeaseObject>({ path, signal });
    if (lease && this.#isHeldByAnother(lease)) return false;
    const renewTime = new Date().toISOString().replace('Z', '000Z');
    const spec = { holderIdentity, leaseDurationSeconds: DURATION_SECONDS, renewTime };
    const body = { metadata: lease?.metadata ?? { name }, spec };
    try {
      await this.#api.json({
        body,
        signal,
        ...(lease ? { method: 'PUT', path } : { method: 'POST', path: apiPath(LEASES, namespace) }),
      });
      return true;
    } catch (error) {
      if (hasStatus(error, 409)) return false;
      throw error;
    }
  }

  #isHeldByAnother({ metadata, spec }: LeaseObject): boolean {
    if (!spec?.holderIdentity || spec.holderIdentity === this.#identity) return false;
    if (!this.#seen || this.#seen.version !== metadata.resourceVersion) {
      this.#seen = { version: metadata.resourceVersion, at: performance.now() };
    }
    return performance.now() - this.#seen.at < DURATION_SECONDS * 1000;
  }
}
