import type { Deadline } from '../model/review-request.ts';

const TIMEOUT_PARAMETER = /[?&]timeout=(\d+)s/;
const API_SERVER_DEFAULT_MS = 10_000;

/** When a review must stop waiting, to answer inside the `?timeout` that the API server sent. */
export class RequestDeadline implements Deadline {
  readonly #url: string;
  readonly #startedAt: number;
  #signal: AbortSignal | undefined;

  constructor(url: string, startedAt: number) {
    this.#url = url;
    this.#startedAt = startedAt;
  }

  get signal(): AbortSignal {
    if (!this.#signal) {
      const timeout = Math.min(Number(TIMEOUT_PARAMETER.exec(this.#url)?.[1]) * 1000 || API_SERVER_DEFAULT_MS, 30_000);
      // The parameter is rounded up by as much as a second, and the answer still has to travel.
      const allowed = Math.max(timeout / 2, timeout - 1500);
      this.#signal = AbortSignal.timeout(Math.max(0, Math.floor(this.#startedAt + allowed - performance.now())));
    }
    return this.#signal;
  }
}
