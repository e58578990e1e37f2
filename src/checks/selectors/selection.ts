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
  impossibility?: Impossibility;
}

const NO_TERMS: Selector = Object.freeze([]);

/** A selection of an object that is at hand, with what its rule's conditions read. */
export interface OwnAim {
  rule: SelectorRule;
  selection: Selection;
  variables: Variables;
}

export function aimsOf(object: KubeObject, rules: readonly SelectorRule[], updating = false): OwnAim[] {
  const aims: OwnAim[] = [];
  rules.forEach((rule, position) => {
    if (rule.spec.versions && !rule.spec.versions.includes(versionOf(object.apiVersion))) return;
    for (const field of rule.fields(object)) {
      const variables = { object, self: field.holder ?? {}, updating };
      if (!rule.applies(variables)) continue;
      aims.push({ rule, variables, selection: toSelection(position, field, interpret(rule, field, variables)) });
    }
  });
  return aims;
}

function toSelection(rule: number, field: Field, found: Partial<Selection> = {}): Selection {
  const { path = field.path, state = 'absent', selector = NO_TERMS, scope = EVERYWHERE, impossibility } = found;
  return impossibility ? { rule, path, state, selector, scope, impossibility } : { rule, path, state, selector, scope };
}

export function isRequired({ rule, variables }: OwnAim): boolean {
  return rule.required(variables);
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
  return complete(rule, selector, variables, implied ? 'implied' : 'set');
}

/** Adds the operator's own terms and the scope. The state stands unless those show a fault. */
function complete(
  rule: SelectorRule,
  selector: Requirement[],
  variables: Variables,
  state: Selection['state'],
): Partial<Selection> {
  for (const [key, label] of rule.extraLabels?.(variables) ?? []) selector.push(equalTo(key, label));
  const impossibility = disprove(rule, selector);
  if (impossibility) return { state: 'impossible', selector, impossibility };
  const scope = rule.scope(variables);
  if ('reason' in scope) return { state: 'impossible', path: rule.spec.namespaceSelector, impossibility: scope };
  if (isOversizedScope(scope)) return { state: 'oversized' };
  return { state, selector, scope };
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
