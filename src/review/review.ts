import { type Check, type CheckRequest, NOTHING_FOUND, type Surroundings, type Violation } from '../checks/check.ts';
import type { Finding, Severity } from '../model/finding.ts';
import { kindOf } from '../model/kind.ts';
import { nameOf, namespaceOf } from '../model/kube-object.ts';
import type { PatchOperation } from '../model/patch.ts';
import type { ReviewRequest } from '../model/review-request.ts';
import { isBatchWrite } from './batch-write.ts';
import type { Engine } from './engine.ts';
import { type Mode, modeOf } from './settings.ts';
import { isWaived } from './waiver.ts';

export interface ReviewContext extends Surroundings {
  engine: Engine;
}

export interface ReviewResult {
  /** Denials first. */
  findings: Finding[];
  patch: PatchOperation[];
}

/** The one judgement behind the webhook, `check`, `audit` and the test kit. It does no I/O of its own. */
export async function review(request: ReviewRequest, context: ReviewContext): Promise<ReviewResult> {
  const { engine } = context;
  const { object, admission } = request;
  const namespace = namespaceOf(object);
  // Nothing may stand between a terminating object and the removal of its finalizers.
  const modeFor = (rule: string): Mode =>
    object.metadata.deletionTimestamp || isWaived(object, rule) ? 'off' : modeOf(engine.settings, rule, namespace);
  const checked: CheckRequest = {
    object,
    admission,
    kind: kindOf(object),
    isOff: (rule) => modeFor(rule) === 'off',
    isEnforced: (rule) => modeFor(rule) === 'enforce',
  };
  const result: ReviewResult = { findings: [], patch: [] };
  for (const check of engine.checks) {
    if (!applies(check, request)) continue;
    const running = check.run(checked, context);
    if (running === NOTHING_FOUND) continue;
    const { violations, patch } = await running;
    if (patch) result.patch.push(...patch);
    for (const violation of violations) {
      if (checked.isOff(violation.rule)) continue;
      const { rule, path, message, fix } = violation;
      const severity = severityOf(violation, checked, engine);
      result.findings.push({ rule, severity, kind: object.kind, namespace, name: nameOf(object), path, message, fix });
    }
  }
  result.findings.sort((a, b) => Number(b.severity === 'deny') - Number(a.severity === 'deny'));
  return result;
}

function applies({ stage }: Check, { admission }: ReviewRequest): boolean {
  return admission ? stage === admission.stage : stage !== 'guard';
}

function severityOf({ rule, grade, unchanged }: Violation, request: CheckRequest, engine: Engine): Severity {
  if (grade === 'advice' || unchanged || !request.isEnforced(rule)) return 'warn';
  if (grade === 'invalid' || engine.settings.denyBatch) return 'deny';
  return isBatchWrite(request, engine.batchWriters) ? 'warn' : 'deny';
}
