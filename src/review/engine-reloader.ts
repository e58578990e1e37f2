import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../model/text.ts';
import { compilePolicies } from '../policy/load-policies.ts';
import type { PolicyFile } from '../policy/policy-files.ts';
import type { Logger } from '../telemetry/logger.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { createEngine, type Engine } from './engine.ts';
import type { Settings } from './settings.ts';

export interface ReloaderOptions {
  settings: Settings;
  metrics: Metrics;
  logger: Logger;
}

/** The engine in use. A set of policies that does not compile never replaces one that did. */
export class EngineReloader {
  readonly #options: ReloaderOptions;
  #engine: Engine;
  #inUse: readonly PolicyFile[];
  #offered: readonly PolicyFile[];
  #broken = false;

  /** Throws an InputError when the first set is not valid. */
  constructor(files: readonly PolicyFile[], options: ReloaderOptions) {
    this.#options = options;
    this.#engine = this.#compile(files);
    this.#inUse = files;
    this.#offered = files;
    options.metrics.gauge({ name: 'kubevet_policies', help: 'Policy files in use.' }, () => [
      [{}, this.#engine.policies.all.length],
    ]);
    options.metrics.gauge(
      {
        name: 'kubevet_policy_load_failed',
        help: '1 while the latest policies are broken and an earlier set is in use.',
      },
      () => [[{}, Number(this.#broken)]],
    );
  }

  get engine(): Engine {
    return this.#engine;
  }

  /** Whether the engine changed. */
  offer(files: readonly PolicyFile[]): boolean {
    if (isDeepStrictEqual(files, this.#offered)) return false;
    this.#offered = files;
    this.#broken = !this.#tryToUse(files);
    return !this.#broken;
  }

  /** A replica that starts beside a broken file has no last good set, and must not take the webhook down. */
  offerEachValid(files: readonly PolicyFile[]): void {
    const all = [...this.#inUse, ...files];
    if (this.offer(all) || !this.#broken) return;
    this.#addValidHalves(files);
  }

  /** Each try compiles the whole set, so halving finds a broken file in a few tries, however many there are. */
  #addValidHalves(refused: readonly PolicyFile[]): void {
    if (refused.length < 2) return;
    const middle = Math.floor(refused.length / 2);
    for (const half of [refused.slice(0, middle), refused.slice(middle)]) {
      if (!this.#tryToUse([...this.#inUse, ...half])) this.#addValidHalves(half);
    }
  }

  #tryToUse(files: readonly PolicyFile[]): boolean {
    try {
      this.#engine = this.#compile(files);
      this.#inUse = files;
      this.#options.logger.info({ files: files.map(({ file }) => file) }, 'policies loaded');
      return true;
    } catch (error) {
      this.#options.logger.error({ error: messageOf(error) }, 'policies not loaded; keeping the last good set');
      return false;
    }
  }

  #compile(files: readonly PolicyFile[]): Engine {
    const { settings, metrics } = this.#options;
    return createEngine({ policies: compilePolicies(files), settings, metrics });
  }
}
