import type { IncomingMessage } from 'node:http';
import type { KubeObject } from '../model/kube-object.ts';
import { pause } from '../model/repeat.ts';
import { type ApiClient, ApiError, hasStatus } from './api-client.ts';
import { type Addressable, apiPath } from './api-path.ts';
import { type ListOptions, listPages, metadataAs } from './list-pages.ts';

/** A healthy watch carries a bookmark about once a minute. */
const STALL_MS = 100_000;
const WATCH_SECONDS = 300;
const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 10_000;

export interface WatchOptions extends ListOptions {
  signal: AbortSignal;
  stallMs?: number | undefined;
}

export interface WatchHandler {
  /** A list begins. Whatever it does not bring to `changed` before `listed` is gone. */
  listing?(): void;
  listed?(): void;
  /** `isNew` when a watch reports its creation. The next object waits for a promise that this returns. */
  changed(object: KubeObject, isNew: boolean): unknown;
  removed(object: KubeObject): void;
  /** The API server has shown that what was handed over is current. */
  current?(): void;
  /** It will be tried again. */
  failed(error: unknown): void;
}

type WatchEvent =
  | { type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; object: KubeObject }
  | { type: 'ERROR'; object: { code: number; message: string } };

/** Lists a kind and follows its changes until the signal is aborted. No error ends it. */
export class ListWatch {
  readonly #api: ApiClient;
  readonly #resource: Addressable;
  readonly #options: WatchOptions;
  readonly #handler: WatchHandler;
  #resourceVersion: string | undefined;

  constructor(api: ApiClient, resource: Addressable, options: WatchOptions, handler: WatchHandler) {
    this.#api = api;
    this.#resource = resource;
    this.#options = options;
    this.#handler = handler;
  }

  async run(): Promise<void> {
    const { signal } = this.#options;
    let backoff = FIRST_BACKOFF_MS;
    while (!signal.aborted) {
      const startedAt = Date.now();
      const askedToWait = await this.#attempt();
      backoff = Date.now() - startedAt > MAX_BACKOFF_MS ? FIRST_BACKOFF_MS : Math.min(backoff * 2, MAX_BACKOFF_MS);
      await pause(askedToWait + backoff * (0.5 + Math.random() / 2), signal);
    }
  }

  /** Resolves to the milliseconds that the API server asked us to stay away. */
  async #attempt(): Promise<number> {
    try {
      this.#resourceVersion ??= await this.#list();
      await this.#watch();
      return 0;
    } catch (error) {
      // 410: our version was compacted away. 504: the API server is behind it, as after a restore.
      if (hasStatus(error, 404, 410, 504)) this.#resourceVersion = undefined;
      if (!this.#options.signal.aborted && !hasStatus(error, 410)) this.#handler.failed(error);
      return error instanceof ApiError ? (error.retryAfterSeconds ?? 0) * 1000 : 0;
    }
  }

  async #list(): Promise<string | undefined> {
    this.#handler.listing?.();
    let resourceVersion: string | undefined;
    for await (const page of listPages(this.#api, this.#resource, this.#options)) {
      for (const object of page.items) await this.#handler.changed(object, false);
      resourceVersion = page.resourceVersion;
    }
    this.#options.signal.throwIfAborted();
    this.#handler.listed?.();
    return resourceVersion;
  }

  async #watch(): Promise<void> {
    const { namespace, labelSelector, fieldSelector, metadataOnly, signal, stallMs = STALL_MS } = this.#options;
    const response = await this.#api.open({
      path: apiPath(this.#resource, namespace),
      query: {
        watch: true,
        allowWatchBookmarks: true,
        resourceVersion: this.#resourceVersion,
        timeoutSeconds: Math.round(WATCH_SECONDS * (1 + Math.random())),
        labelSelector: labelSelector || undefined,
        fieldSelector,
      },
      accept: metadataOnly ? metadataAs('PartialObjectMetadata') : undefined,
      signal,
      idleTimeoutMs: stallMs,
    });
    this.#handler.current?.();
    for await (const line of linesOf(response)) await this.#handle(JSON.parse(line));
  }

  async #handle(event: WatchEvent): Promise<void> {
    this.#options.signal.throwIfAborted();
    if (event.type === 'ERROR') throw new ApiError(event.object.code, event.object.message);
    const object = Object.assign(event.object, { apiVersion: this.#resource.apiVersion, kind: this.#resource.kind });
    if (event.type === 'DELETED') this.#handler.removed(object);
    else if (event.type !== 'BOOKMARK') await this.#handler.changed(object, event.type === 'ADDED');
    this.#resourceVersion = object.metadata.resourceVersion;
    this.#handler.current?.();
  }
}

async function* linesOf(response: IncomingMessage): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of response.setEncoding('utf8')) {
    const lines = (chunk as string).split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    yield* lines;
  }
}
