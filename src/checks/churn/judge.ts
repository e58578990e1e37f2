import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../model/input-error.ts';
import { type KubeObject, nameOf, namespaceOf } from '../../model/kube-object.ts';
import type { Counter } from '../../telemetry/metrics.ts';
import type { CheckRequest, CheckSetup, Surroundings, Violation } from '../check.ts';
import { Interruption, Reader } from './reader.ts';
import type { Rule } from './rules.ts';
import { Scope } from './scope.ts';
import { toSentence } from './template.ts';
import type { Variables } from './variables.ts';
import { type ObservedWrite, WriteHistory } from './write-history.ts';

/** Evaluates the rules whose gates a review has passed. */
export class Judge {
  readonly #history: WriteHistory;
  readonly #countFlip: Counter;
  readonly #countError: Counter;
  /** Made once, since a stack trace costs more than a review. */
  readonly #interruption = new Interruption();

  constructor({ metrics, now }: CheckSetup) {
    this.#history = new WriteHistory(now);
    this.#countFlip = metrics.counter({
      name: 'kubevet_churn_flips_total',
      help: 'Writes that gave an object back to an owner that it had just left.',
      labels: ['rule'],
    });
    this.#countError = metrics.counter({
      name: 'kubevet_churn_rule_errors_total',
      help: 'Evaluations of a churn rule that failed, and so gave no warning.',
      labels: ['rule'],
    });
  }

  async violations(rules: readonly Rule[], request: CheckRequest, surroundings: Surroundings): Promise<Violation[]> {
    const reader = new Reader(request, surroundings, this.#interruption);
    const scopes = new Map<Variables, Scope<Reader>>();
    const violations: Violation[] = [];
    for (const rule of rules) {
      const { variables, flip, countWrites } = rule;
      // A rule that observes writes sets variables of its own.
      const shared = flip || countWrites ? undefined : scopes;
      const scope = shared?.get(variables) ?? new Scope(variables.definitions, request.object, reader);
      shared?.set(variables, scope);
      const violation = await this.#apply(rule, scope);
      if (violation) violations.push(violation);
    }
    return violations;
  }

  /** A rule that fails, on a field of the wrong type for example, has proved nothing and stays quiet. */
  async #apply(rule: Rule, scope: Scope<Reader>): Promise<Violation | undefined> {
    const reader = scope.context;
    try {
      if (rule.countWrites) this.#observeWrite(rule, scope);
      if (rule.flip && !(await reader.settle(() => this.#observeFlip(rule, scope)))) return undefined;
      return await reader.settle(() => violationOf(rule, scope));
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (error !== this.#interruption) this.#countError({ rule: rule.name });
      return undefined;
    }
  }

  #observeWrite(rule: Rule, scope: Scope<Reader>): void {
    const { request } = scope.context;
    const old = replacedBy(request);
    if (!old || isDeepStrictEqual(old, request.object)) return;
    scope.set('recentWrites', this.#history.count(observed(rule, request, old)));
  }

  #observeFlip(rule: Rule, scope: Scope<Reader>): boolean {
    const { request } = scope.context;
    const old = replacedBy(request);
    if (!old) return false;
    const owner = String(rule.flip?.(scope));
    const previousOwner = String(rule.flip?.(new Scope(rule.variables.definitions, old, scope.context)));
    if (owner === previousOwner || owner === '' || previousOwner === '') return false;
    const verdict = this.#history.handOver(observed(rule, request, old), previousOwner, owner);
    if (verdict === 'flip') this.#countFlip({ rule: rule.name });
    scope.set('owner', owner).set('previousOwner', previousOwner);
    return verdict !== 'move';
  }
}

/** The stored object that a write replaces. A dry run replaces nothing. */
function replacedBy({ admission }: CheckRequest): KubeObject | undefined {
  return admission?.dryRun ? undefined : admission?.oldObject;
}

function observed({ name }: Rule, { kind }: CheckRequest, old: KubeObject): ObservedWrite {
  const { uid, resourceVersion } = old.metadata;
  return { subject: JSON.stringify([name, kind, namespaceOf(old), nameOf(old), uid]), resourceVersion };
}

function violationOf({ name, gates, when, path, message, fix }: Rule, scope: Scope<Reader>): Violation | undefined {
  if (when && when(scope) !== true) return undefined;
  const { request } = scope.context;
  return {
    rule: name,
    grade: 'advice',
    path: path ? path(scope).join('') : (gates.find((gate) => gate.holds(request))?.path(request) ?? ''),
    message: toSentence(message(scope)),
    fix: toSentence(fix(scope)),
  };
}
