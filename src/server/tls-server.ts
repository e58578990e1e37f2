import { once } from 'node:events';
import { IncomingMessage, type RequestListener, ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Express } from 'express';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';

/** The API server keeps idle connections for 90 s and does not retry a POST that meets a closed one. */
const KEEP_ALIVE_MS = 120_000;
/** The longest timeout that a webhook can have. */
const LONGEST_REVIEW_MS = 30_000;

export interface KeyPair {
  cert: string;
  key: string;
}

export class TlsServer {
  readonly #server: Server;
  readonly #clientCa: string | undefined;
  #draining = false;

  constructor(app: RequestListener, { cert, key }: KeyPair, clientCa?: string) {
    this.#clientCa = clientCa;
    const options = {
      ...classesWithPrototypesOf(app as Express),
      ...this.#secureContext({ cert, key }),
      // Probes and scrapes have no certificate, so the review paths refuse an unverified caller themselves.
      requestCert: clientCa !== undefined,
      rejectUnauthorized: false,
      keepAliveTimeout: KEEP_ALIVE_MS,
      requestTimeout: LONGEST_REVIEW_MS,
      headersTimeout: LONGEST_REVIEW_MS,
      handshakeTimeout: LONGEST_REVIEW_MS,
      connectionsCheckingInterval: 5_000,
    };
    this.#server = createServer(options, (request, response) => {
      if (this.#draining) response.shouldKeepAlive = false;
      app(request, response);
    });
  }

  /** Resolves to the port in use. */
  async listen(host: string, port: number): Promise<number> {
    try {
      await once(this.#server.listen(port, host), 'listening');
    } catch (error) {
      throw new InputError(`cannot serve: ${messageOf(error)}`);
    }
    return (this.#server.address() as AddressInfo).port;
  }

  /** For new connections. Open ones carry on. */
  use(pair: KeyPair): void {
    this.#server.setSecureContext(this.#secureContext(pair));
  }

  /** Serves on while traffic is routed away, asking each caller to reconnect, then finishes what is in flight. */
  async drain(delayMs: number): Promise<void> {
    this.#draining = true;
    await sleep(delayMs);
    const closed = once(this.#server.close(), 'close');
    const sweep = setInterval(() => this.#server.closeIdleConnections(), 100);
    await Promise.race([closed, sleep(LONGEST_REVIEW_MS, undefined, { ref: false })]);
    clearInterval(sweep);
    this.#server.closeAllConnections();
  }

  #secureContext({ cert, key }: KeyPair): KeyPair & { ca: string | undefined } {
    return { cert, key, ca: this.#clientCa };
  }
}

/** express swaps the prototype of every request and response, which is most of its cost unless it is already right. */
function classesWithPrototypesOf(app: Express): {
  IncomingMessage: typeof IncomingMessage;
  ServerResponse: typeof ServerResponse;
} {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request);
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response);
  return { IncomingMessage: AppRequest, ServerResponse: AppResponse as typeof ServerResponse };
}
