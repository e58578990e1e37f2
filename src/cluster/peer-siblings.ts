import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { json } from 'node:stream/consumers';
import { DryRunMemory } from '../inventory/dry-run-memory.ts';
import type { Entry } from '../inventory/view.ts';
import type { KubeObject } from '../model/kube-object.ts';
import { pause } from '../model/repeat.ts';
import type { Deadline } from '../model/review-request.ts';
import type { ApiClient } from './api-client.ts';
import { listPages } from './list-pages.ts';

const PODS = { apiVersion: 'v1', kind: 'Pod', resource: 'pods' };
/** One review may ask about several views. They share one list of the replicas. */
const ADDRESSES_FRESH_MS = 500;

export interface PeerOptions {
  api: ApiClient;
  namespace: string;
  labelSelector: string;
  port: number;
  /** The name on every replica's certificate. */
  servername: string;
  credentials(): { ca: string; token: string };
}

interface PodStatus {
  phase?: string;
  podIP?: string;
  conditions?: { type: string; status: string }[];
}

/** A dry run's objects may reach different replicas, so a replica asks the others before it denies one. */
export class PeerSiblings extends DryRunMemory {
  readonly #options: PeerOptions;
  readonly #agent = new Agent({ keepAlive: true });
  #addresses: { listed: Promise<string[]>; until: number } | undefined;

  constructor(options: PeerOptions) {
    super();
    this.#options = options;
  }

  async askPeers(user: string, viewId: string, { signal }: Deadline): Promise<Entry[] | undefined> {
    if (!this.#addresses || this.#addresses.until < Date.now()) {
      this.#addresses = { listed: this.#listAddresses(signal), until: Date.now() + ADDRESSES_FRESH_MS };
    }
    try {
      const question = JSON.stringify({ user, viewId });
      return (
        await Promise.all((await this.#addresses.listed).map((host) => this.#ask(host, question, signal)))
      ).flat();
    } catch {
      return undefined;
    }
  }

  /** Resolves once Kubernetes counts a replica as ready, and so gives the Service an endpoint. */
  async untilOneServes(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && (await this.#listAddresses(signal).catch(() => undefined))?.length === 0) {
      await pause(ADDRESSES_FRESH_MS, signal);
    }
  }

  async #listAddresses(signal: AbortSignal): Promise<string[]> {
    const { api, namespace, labelSelector } = this.#options;
    const pods: KubeObject[] = [];
    for await (const { items } of listPages(api, PODS, { namespace, labelSelector, signal })) pods.push(...items);
    return pods.flatMap((pod) => addressIfServing(pod) ?? []);
  }

  async #ask(host: string, question: string, signal: AbortSignal): Promise<Entry[]> {
    const { port, servername, credentials } = this.#options;
    const { ca, token } = credentials();
    const call = request({
      method: 'POST',
      host,
      port,
      path: `/peers/${token}`,
      servername,
      ca,
      signal,
      agent: this.#agent,
    });
    const [response] = (await once(call.on('error', () => {}).end(question), 'response')) as [IncomingMessage];
    const body = await json(response);
    if (response.statusCode !== 200) throw new Error(`a replica answered ${response.statusCode}`);
    return body as Entry[];
  }
}

/** A draining replica still remembers what it was sent. One on a lost node stays terminating, and would never answer. */
function addressIfServing({ metadata: { deletionTimestamp }, status }: KubeObject): string | undefined {
  const { phase, podIP, conditions = [] } = (status ?? {}) as PodStatus;
  const serving = deletionTimestamp
    ? phase === 'Running' && Date.parse(deletionTimestamp) > Date.now()
    : conditions.some((condition) => condition.type === 'Ready' && condition.status === 'True');
  return serving ? podIP : undefined;
}
