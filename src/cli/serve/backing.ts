import type { Surroundings } from '../../checks/check.ts';
import type { PolicyFile } from '../../policy/policy-files.ts';
import type { EngineReloader } from '../../review/engine-reloader.ts';
import type { Logger } from '../../telemetry/logger.ts';
import type { Metrics } from '../../telemetry/metrics.ts';
import type { ServeFlags } from './flags.ts';
import type { Identity } from './identity.ts';

export interface ServeParts {
  flags: ServeFlags;
  logger: Logger;
  metrics: Metrics;
  reloader: EngineReloader;
}

/** What stands behind the server: files, or a cluster. */
export interface Backing {
  identity: Identity;
  surroundings: Surroundings;
  isReady(): boolean;
  /** Policies from anywhere but the `--policies` folders. */
  readPolicies(): Promise<PolicyFile[]>;
  engineChanged(): void;
  /** Works in the background. `draining` is aborted at SIGTERM, and `stopped` after the last review. */
  run(signals: { draining: AbortSignal; stopped: AbortSignal }): Promise<void>;
}
