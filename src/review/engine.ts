import type { Check, CheckSetup } from '../checks/check.ts';
import type { Need } from '../inventory/view.ts';
import type { Interest } from '../model/interest.ts';
import type { Stage } from '../model/review-request.ts';
import type { BatchWriter } from '../policy/batch-writer.ts';
import type { PolicySet } from '../policy/policy-set.ts';
import { type Metrics, noMetrics } from '../telemetry/metrics.ts';
import { createChecks } from './checks.ts';
import { modeOf, type Settings } from './settings.ts';

export interface EngineOptions {
  policies: PolicySet;
  settings?: Settings;
  metrics?: Metrics;
  now?: () => number;
}

/** Policies and settings, compiled. A reload builds a new one. */
export interface Engine {
  policies: PolicySet;
  settings: Settings;
  checks: readonly Check[];
  batchWriters: readonly BatchWriter[];
  /** What an inventory must hold for these policies. One view may appear more than once. */
  needs: readonly Need[];
  /** The writes that a webhook must receive for these policies. */
  interests(stage: Stage): readonly Interest[];
}

/** Throws an InputError for a policy that does not compile. */
export function createEngine({ policies, settings = {}, metrics = noMetrics, now = Date.now }: EngineOptions): Engine {
  const isOff = (rule: string): boolean => modeOf({ rules: settings.rules }, rule, '') === 'off';
  const setup: CheckSetup = { policies, metrics, now, isOff };
  const checks = createChecks(setup);
  return {
    policies,
    settings,
    checks,
    batchWriters: policies.all.flatMap((policy) => policy.sections.batchWriters ?? []),
    needs: checks.flatMap((check) => check.needs),
    interests: (stage) => checks.filter((check) => check.stage === stage).flatMap((check) => check.interests),
  };
}
