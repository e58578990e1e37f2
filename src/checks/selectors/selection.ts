import { versionOf } from '../../model/kind.ts';
import type { KubeObject } from '../../model/kube-object.ts';
import { equalTo, type Requirement, type Selector } from '../../model/label-selector.ts';
import type { Variables } from './expressions.ts';
import type { Field } from './field-pattern.ts';
import { findBadValue, findContradiction, proveImpossible } from './impossibility.ts';
import { isLabelValue } from './label-syntax.ts';
import { type Impossibility, parseLabelMap, parseLabelSelector } from './parse-selector.ts';
import { hasRegexSyntax, isLiteral } from './relabel.ts';
import { EVERYWHERE, type Scope } from './scope.ts';
import type { SelectorRule } from './selector-rule.ts';
import { NAME_KEY } from './target.ts';

// Real selectors have a few terms and at most a few hundred values.
export const MAX_TERMS = 200;
export const MAX_VALUES = 2_000;

/** What one field of one object selects, as plain JSON. */
export interface Selection {
  /** The rule's position among those of the object's kind. */
  rule: number;
  path: string;
  /**
   * `set`: as written. `implied`: absent or empty, where both select everything. `absent`: absent, which selects nothing.
   * `inert`: the operator ignores it. `impossible`: it can never match. `oversized`: past the limits, so not judged.
   */
  state: 'set' | 'implied' | 'absent' | 'inert' | 'impossible' | 'oversized';
  selector: Selector;
  scope: Scope;
  required: boolean;
  impossibility?: Impossibility;
}

const NO_TERMS: Selector = Object.freeze([]);

export function selectionsOf(object: KubeObject, rules: readonly SelectorRule[], updating = false): Selection[] {
  const selections: Selection[] = [];
  for (const [position, rule] of rules.entries()) {
    if (rule.spec.versions && !rule.spec.versions.includes(versionOf(object.apiVersion))) continue;
    for (const field of rule.fields(object)) {
      const variables = { object, self: field.holder ?? {}, updating };
      if (!rule.applies(variables)) continue;
      const selection: Selection = {
        rule: position,
        path: field.path,
        state: 'absent',
        selector: NO_TERMS,
        scope: EVERYWHERE,
        required: rule.required(variables),
      };
      selections.push(Object.assign(selection, interpret(rule, field, variables)));
    }
  }
  return selections;
}

/** Whether the selection picks whatever passes its selector and scope. */
export function isLive({ state }: Selection): boolean {
  return state === 'set' || state === 'implied';
}

function interpret(rule: SelectorRule, { value }: Field, variables: Variables): Partial<Selection> | undefined {
  if (value === undefined && !rule.absentSelectsAll(variables)) return undefined;
  const selector = value === undefined ? [] : parse(rule, value);
  if (!Array.isArray(selector)) return { state: 'impossible', impossibility: selector };
  if (selector.length === 0 && rule.spec.empty === 'none') return undefined;
  if (isOversized(selector)) return { state: 'oversized' };
  if (selector.length > 0 && rule.inert(variables)) return { state: 'inert', selector };
  const implied = selector.length === 0 && (value === undefined || rule.absentSelectsAll(variables));
  return { state: implied ? 'implied' : 'set', ...complete(rule, selector, variables) };
}

/** Adds the operator's own terms and the scope. It sets a state only where those show a fault. */
function complete(rule: SelectorRule, selector: Requirement[], variables: Variables): Partial<Selection> {
  for (const [key, label] of rule.extraLabels?.(variables) ?? []) selector.push(equalTo(key, label));
  const impossibility = disprove(rule, selector);
  if (impossibility) return { state: 'impossible', selector, impossibility };
  const scope = rule.scope(variables);
  if ('reason' in scope) return { state: 'impossible', path: rule.spec.namespaceSelector, impossibility: scope };
  if (isOversizedScope(scope)) return { state: 'oversized' };
  return { selector, scope };
}

function parse({ spec }: SelectorRule, value: unknown): Requirement[] | Impossibility {
  if (spec.shape === 'map') return parseLabelMap(value);
  if (spec.shape !== 'name') return parseLabelSelector(value, spec.dialect !== 'matchLabelsOnly');
  return typeof value === 'string' ? [equalTo(NAME_KEY, value)] : { reason: 'it is not a name', fix: 'Quote it.' };
}

function disprove({ spec }: SelectorRule, selector: Selector): Impossibility | undefined {
  if (spec.shape === 'name') return undefined;
  if (spec.dialect !== 'relabel') return proveImpossible(selector);
  // As a pattern, a value is only hopeless when it stands for itself and no label could hold it.
  const hopeless = selector.filter(
    ({ operator, values }) =>
      operator === 'In' && values.every((value) => !hasRegexSyntax(value) && !isLabelValue(value.replaceAll('.', 'x'))),
  );
  return findBadValue(hopeless) ?? findContradiction(selector.filter(isLiteral));
}

function isOversized(selector: Selector): boolean {
  return selector.length > MAX_TERMS || selector.reduce((sum, { values }) => sum + values.length, 0) > MAX_VALUES;
}

function isOversizedScope({ names, except, labels }: Scope): boolean {
  return (names?.length ?? 0) + (except?.length ?? 0) > MAX_VALUES || (labels !== undefined && isOversized(labels));
}
