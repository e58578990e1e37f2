import type { IncomingMessage } from 'node:http';
import type { KindShape, ListKeys } from '../checks/managed-fields/list-keys.ts';
import type { Deadline } from '../model/review-request.ts';
import { type ApiClient, hasStatus } from './api-client.ts';
import { shapesIn } from './openapi-shapes.ts';

const MAX_GROUP_VERSIONS = 64;
const MAX_DOCUMENT_BYTES = 8 * 2 ** 20;
const TIMEOUT_MS = 20_000;

type Shapes = ReadonlyMap<string, KindShape>;

/** List keys from the API server's OpenAPI v3 documents. Each use asks whether the document changed, as a CRD's may. */
export class OpenApiListKeys implements ListKeys {
  readonly #api: ApiClient;
  readonly #known = new Map<string, { etag: string | undefined; shapes: Shapes }>();
  readonly #pending = new Map<string, Promise<Shapes | undefined>>();
  #parsing: Promise<unknown> = Promise.resolve();

  constructor(api: ApiClient) {
    this.#api = api;
  }

  async forKind(apiVersion: string, kind: string, { signal }: Deadline): Promise<KindShape | undefined> {
    if (!/^([a-z0-9][-a-z0-9.]*\/)?[a-z0-9][-a-z0-9]*$/.test(apiVersion)) return undefined;
    signal.throwIfAborted();
    // Reviews share one read, and it outlives their deadlines, so that a slow document is there for the retry.
    const pending =
      this.#pending.get(apiVersion) ?? this.#read(apiVersion).finally(() => this.#pending.delete(apiVersion));
    this.#pending.set(apiVersion, pending);
    const shapes = await new Promise<Shapes | undefined>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { once: true });
      pending.then(resolve, reject);
    });
    return shapes?.get(kind);
  }

  async #read(apiVersion: string): Promise<Shapes | undefined> {
    let known = this.#known.get(apiVersion);
    try {
      const path = `/openapi/v3/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
      const response = await this.#api.open({
        path,
        ifNoneMatch: known?.etag,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      // One document at a time, since each takes several times its size while it is parsed.
      const parsed = this.#parsing.then(async () => shapesIn(JSON.parse(await readDocument(response)), apiVersion));
      this.#parsing = parsed.catch(() => {});
      known = { etag: response.headers.etag, shapes: await parsed };
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      if (!hasStatus(error, 304) || !known) throw error;
    }
    this.#known.delete(apiVersion);
    this.#known.set(apiVersion, known);
    for (const leastRecent of [...this.#known.keys()].slice(0, -MAX_GROUP_VERSIONS)) this.#known.delete(leastRecent);
    return known.shapes;
  }
}

async function readDocument(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_DOCUMENT_BYTES) throw new Error(`the OpenAPI document is over ${MAX_DOCUMENT_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
