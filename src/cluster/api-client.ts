import type { IncomingMessage } from 'node:http';
import { type Agent, type RequestOptions, request } from 'node:https';
import { json, text } from 'node:stream/consumers';
import type { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { InputError } from '../model/input-error.ts';
import { truncate } from '../model/text.ts';
import { type ConfigSource, loadKubeconfig } from './kubeconfig.ts';

const DEFAULT_TIMEOUT_MS = 30_000;

export interface ApiRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Readonly<Record<string, string | number | boolean | undefined>>;
  body?: unknown;
  contentType?: string;
  accept?: string;
  /** Answered with a 304 ApiError while the resource still has this ETag. */
  ifNoneMatch?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Gives up on a connection that carries nothing for this long. */
  idleTimeoutMs?: number;
}

/** The API server answered, and not with success. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly retryAfterSeconds: number | undefined;

  constructor(status: number, message: string, retryAfterSeconds?: number) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** JSON over HTTPS to one API server, with KubeConfig's credentials and connections that are reused. */
export class ApiClient {
  readonly #config: KubeConfig;
  readonly #server: string;
  #agent: Agent | undefined;

  constructor(source: ConfigSource) {
    this.#config = loadKubeconfig(source);
    const cluster = this.#config.getCurrentCluster();
    if (!cluster) throw new InputError(`the kubeconfig has no context named "${this.#config.getCurrentContext()}"`);
    this.#server = cluster.server.replace(/\/$/, '');
  }

  /** The namespace of the current context or of the pod. */
  get namespace(): string {
    return this.#config.getContextObject(this.#config.getCurrentContext())?.namespace ?? 'default';
  }

  async json<Body>(call: ApiRequest): Promise<Body> {
    return (await json(await this.open(call))) as Body;
  }

  /** Undefined when there is no such object. */
  async find<Body>(call: ApiRequest): Promise<Body | undefined> {
    try {
      return await this.json<Body>(call);
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      throw error;
    }
  }

  /** Server-side apply as `kubevet`, which creates the object where the role allows it. */
  apply<Body>(path: string, body: unknown): Promise<Body> {
    const query = { fieldManager: 'kubevet', force: true };
    return this.json({ method: 'PATCH', path, query, body, contentType: 'application/apply-patch+yaml' });
  }

  /** The body of a successful response, unread. */
  async open(call: ApiRequest): Promise<IncomingMessage> {
    const { method = 'GET', path, query = {}, body, contentType, accept, ifNoneMatch, signal } = call;
    const url = new URL(this.#server + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers: Record<string, string> = { accept: accept ?? 'application/json', 'user-agent': 'kubevet' };
    if (body !== undefined) headers['content-type'] = contentType ?? 'application/json';
    if (ifNoneMatch) headers['if-none-match'] = ifNoneMatch;
    const options: RequestOptions = { method, headers, signal, timeout: call.idleTimeoutMs ?? DEFAULT_TIMEOUT_MS };
    await this.#config.applyToHTTPSOptions(options);
    // KubeConfig makes a new agent each time, which would cost every call a TLS handshake.
    this.#agent ??= reusable(options.agent as Agent);
    options.agent = this.#agent;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(url, options, resolve).on('error', reject);
      outgoing.on('timeout', () => outgoing.destroy(new Error('the API server stopped answering')));
      outgoing.end(body === undefined ? undefined : JSON.stringify(body));
    });
    if ((response.statusCode ?? 0) < 300) return response;
    throw await toApiError(response);
  }

  close(): void {
    this.#agent?.destroy();
  }
}

async function toApiError(response: IncomingMessage): Promise<ApiError> {
  const body = await text(response);
  const isStatus = body !== '' && response.headers['content-type']?.startsWith('application/json');
  const message: string = (isStatus && JSON.parse(body).message) || truncate(body.trim(), 200);
  return new ApiError(response.statusCode ?? 0, message, Number(response.headers['retry-after']) || undefined);
}

/** Certificates then come with each request's options, so a renewed one takes effect. */
function reusable(agent: Agent): Agent {
  return Object.assign(agent, { keepAlive: true, options: { path: null, keepAlive: true, noDelay: true } });
}
