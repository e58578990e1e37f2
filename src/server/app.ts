import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import express, { type NextFunction, type Request, type Response } from 'express';
import { isRecord } from '../model/kube-object.ts';
import { STAGES } from '../model/path-tokens.ts';
import type { Stage } from '../model/review-request.ts';
import { Semaphore } from '../model/semaphore.ts';
import { type ReviewContext, review } from '../review/review.ts';
import { type Logger, silentLogger } from '../telemetry/logger.ts';
import { PrometheusMetrics } from '../telemetry/prometheus-metrics.ts';
import { decodeReview } from './admission-request.ts';
import { encodeReview, toResponse } from './admission-response.ts';
import { authenticate, type Credentials } from './authenticate.ts';
import { RequestDeadline } from './deadline.ts';
import { HttpError } from './http-error.ts';
import { declaredBytes, MAX_BODY_BYTES, readJson } from './read-body.ts';
import { ReviewRecorder } from './review-recorder.ts';

/** One review of the largest size, with room for ordinary ones beside it. Others wait, unread, in the kernel. */
const MAX_BYTES_IN_FLIGHT = MAX_BODY_BYTES + 2 * 2 ** 20;
const MAX_WAITING_REVIEWS = 256;
const JSON_TYPE = 'application/json';
const TEXT_TYPE = 'text/plain; charset=utf-8';

export interface AppOptions extends Credentials {
  /** A function when it changes, as it does on a policy reload. */
  context: ReviewContext | (() => ReviewContext);
  ready?: () => boolean;
  logger?: Logger;
  metrics?: PrometheusMetrics;
}

/** The express app. It needs no socket, so supertest can drive it. */
export function createApp(options: AppOptions): RequestListener {
  const { ready = () => true, logger = silentLogger, metrics = new PrometheusMetrics() } = options;
  const context = (): ReviewContext => (typeof options.context === 'function' ? options.context() : options.context);
  const recorder = new ReviewRecorder(logger, metrics);
  const inFlight = new Semaphore(MAX_BYTES_IN_FLIGHT, MAX_WAITING_REVIEWS);

  async function answer(stage: Stage, incoming: IncomingMessage): Promise<string> {
    const startedAt = performance.now();
    const deadline = new RequestDeadline(incoming.url ?? '', startedAt);
    const reserved = declaredBytes(incoming);
    if (!inFlight.tryAcquire(reserved) && !(await inFlight.acquire(reserved, deadline))) {
      throw new HttpError(503, `over ${MAX_BYTES_IN_FLIGHT / 2 ** 20} MiB of reviews are in flight`);
    }
    try {
      const { value, bytes } = await readJson(incoming);
      const { uid, request } = decodeReview(value, { stage, deadline, bytes });
      const result = request ? await review(request, context()) : { findings: [], patch: [] };
      const response = toResponse(uid, result);
      if (request) recorder.found(request, result.findings);
      recorder.answered(stage, response, startedAt);
      return encodeReview(response);
    } finally {
      inFlight.release(reserved);
    }
  }

  const app = express().disable('x-powered-by').disable('etag').set('query parser', false);
  for (const stage of STAGES) {
    app.post(`/${stage}{/:token}`, async (request, response) => {
      authenticate(request, { path: stage, token: request.params.token }, options);
      // Answering after every ready socket has been read, and not between reads, saves a fifth of the CPU under load.
      setImmediate(send, response, 200, JSON_TYPE, await answer(stage, request));
    });
  }
  if (options.tokens) {
    app.post('/peers{/:token}', async (request, response) => {
      authenticate(request, { path: 'peers', token: request.params.token }, options);
      const asked = (await readJson(request)).value;
      if (!isRecord(asked) || typeof asked.user !== 'string' || typeof asked.viewId !== 'string') {
        throw new HttpError(400, 'the body must be a JSON object with the strings user and viewId');
      }
      send(response, 200, JSON_TYPE, JSON.stringify(context().siblings?.recall(asked.user, asked.viewId) ?? []));
    });
  }
  app.get('/healthz', (_, response) => send(response, 200, TEXT_TYPE, 'ok\n'));
  app.get('/readyz', (_, response) => send(response, ready() ? 200 : 503, TEXT_TYPE, ready() ? 'ok\n' : 'not ready\n'));
  app.get('/metrics', async (_, response) => send(response, 200, metrics.contentType, await metrics.scrape()));
  app.use(() => {
    throw new HttpError(
      404,
      'kubevet serves POST /validate, /mutate and /guard, and GET /healthz, /readyz and /metrics',
    );
  });
  app.use((error: unknown, _: Request, response: Response, _next: NextFunction) => {
    const { status, message } = toHttpError(error);
    recorder.failed(status, error);
    // Keeping the connection would mean reading the body after all, and many at once would take tens of MiB.
    if (status === 503) response.shouldKeepAlive = false;
    send(response, status, JSON_TYPE, JSON.stringify({ error: message }));
  });
  return app;
}

function toHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof URIError) return new HttpError(400, 'the path is not validly encoded');
  return new HttpError(500, 'kubevet failed to review this; its log has the cause');
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, ['content-type', type, 'content-length', `${Buffer.byteLength(body)}`]).end(body);
}
