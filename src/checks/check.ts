import type { AccessCheck } from '../inventory/access-check.ts';
import type { Inventory } from '../inventory/inventory.ts';
import type { Siblings } from '../inventory/siblings.ts';
import type { Need } from '../inventory/view.ts';
import type { Interest } from '../model/interest.ts';
import type { KindKey } from '../model/kind.ts';
import type { PatchOperation } from '../model/patch.ts';
import type { ReviewRequest, Stage } from '../model/review-request.ts';
import type { PolicySet } from '../policy/policy-set.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import type { ListKeys } from './managed-fields/list-keys.ts';

/** What a check found. `review` turns it into a finding and decides the severity. */
export interface Violation {
  rule: string;
  /**
   * `invalid`: wrong whatever else exists. `missing`: it needs an object that an installer may be about to create.
   * `advice`: never a reason to deny.
   */
  grade: 'invalid' | 'missing' | 'advice';
  /** The stored object has the same fault, so this write is not to blame for it. */
  unchanged?: boolean;
  path: string;
  /** Whole sentences that name the field, essentials first. Users' text in it has been through `quote` or `excerpt`. */
  message: string;
  /** A whole sentence, in the imperative. */
  fix: string;
}

export interface Outcome {
  /** The most important first. */
  violations: readonly Violation[];
  patch?: readonly PatchOperation[];
}

/** Everything outside the object that a check may consult. */
export interface Surroundings {
  inventory: Inventory;
  /** Absent where the requester may see everything in the inventory. */
  access?: AccessCheck | undefined;
  siblings?: Siblings | undefined;
  listKeys?: ListKeys | undefined;
}

export interface CheckRequest extends ReviewRequest {
  kind: KindKey;
  /** Whether a rule is switched off, waived, or moot because the object is terminating. */
  isOff(rule: string): boolean;
  /** Whether a rule may deny or patch, as opposed to only warning. */
  isEnforced(rule: string): boolean;
}

export interface Check {
  stage: Stage;
  /** Its rules, switched off or not. Absent where they are open-ended, as a schema's keywords are. */
  rules?: readonly string[];
  needs: readonly Need[];
  interests: readonly Interest[];
  /** Also runs on objects at rest, with no `admission`, unless the stage is `guard`. */
  run(request: CheckRequest, surroundings: Surroundings): Outcome | Promise<Outcome>;
}

/** What a check is built from, once for each set of policies. Building throws an InputError for a faulty policy. */
export interface CheckSetup {
  policies: PolicySet;
  metrics: Metrics;
  now: () => number;
  /** Whether a rule is switched off by name or by family, so that it needs no watch and no write. */
  isOff(rule: string): boolean;
}

export const NOTHING_FOUND: Outcome = { violations: [] };
