import { type GroupKind, kindKey, matchesKind, splitKindKey } from '../../model/kind.ts';
import type { Expression } from '../../policy/cel.ts';
import type { Policy } from '../../policy/policy.ts';
import { Gate } from './gate.ts';
import type { Lookup } from './lookup.ts';
import { reachedVariables } from './reached-variables.ts';
import { IMPACTS, type RuleDefinition, sectionOf } from './section.ts';
import { compileTemplate, type Template } from './template.ts';
import { compileVariables, type Variables } from './variables.ts';

export interface Rule {
  /** `churn/<id>`. */
  name: string;
  kinds: readonly GroupKind[];
  /** Lower is more important. */
  rank: number;
  /** A write that passes any one of them concerns the rule. */
  gates: readonly Gate[];
  variables: Variables;
  /** Those of its policy's lookups that this rule may read. */
  lookups: readonly Lookup[];
  flip: Expression | undefined;
  countWrites: boolean;
  when: Expression | undefined;
  path: Template | undefined;
  message: Template;
  fix: Template;
}

/** In load order. A rule loses the kinds that a later rule with its id covers. */
export function compileRules(policies: readonly Policy[]): Rule[] {
  return policies
    .flatMap(rulesOf)
    .map((rule, position, all) => {
      const later = all.slice(position + 1).flatMap(({ name, kinds }) => (name === rule.name ? kinds : []));
      return { ...rule, kinds: rule.kinds.filter((kind) => !later.some((pattern) => matchesKind(pattern, kind))) };
    })
    .filter(({ kinds }) => kinds.length > 0);
}

function rulesOf(policy: Policy): Rule[] {
  const section = sectionOf(policy);
  if (section.rules.length === 0) return [];
  const kindsOf = (rule: RuleDefinition): string[] => rule.kinds ?? section.kinds ?? [kindKey(policy)];
  const variables = compileVariables(policy, section, [...new Set(section.rules.flatMap(kindsOf))]);
  const { cel } = variables;
  const gatesOf = (given: RuleDefinition['gate'] = {}): Gate[] => [given].flat().map((gate) => new Gate(gate));
  const sharedGates = gatesOf(section.gate);
  return section.rules.map((rule, position) => {
    const field = `${section.rulesField}[${position}]`;
    const kinds = kindsOf(rule).map(splitKindKey);
    const foreign = kinds.find((kind) => !matchesKind(policy, kind));
    if (foreign) policy.fail(`${field}.kinds`, `${kindKey(foreign)} is outside this policy's group and kind`);
    if (section.rules.findIndex(({ id }) => id === rule.id) < position) policy.fail(`${field}.id`, 'is used twice');
    const template = (key: 'path' | 'message' | 'fix'): Template =>
      compileTemplate(cel, policy, `${field}.${key}`, rule[key] ?? '');
    return {
      name: `churn/${rule.id}`,
      kinds,
      rank: IMPACTS.indexOf(rule.impact ?? 'load'),
      gates: rule.gate ? gatesOf(rule.gate) : sharedGates,
      variables,
      lookups: [...reachedVariables(rule, section.let ?? {})].flatMap((name) => variables.lookups.get(name) ?? []),
      flip: rule.flip ? cel.compile(policy, `${field}.flip`, rule.flip) : undefined,
      countWrites: rule.countWrites ?? false,
      when: rule.when ? cel.compile(policy, `${field}.when`, rule.when, { condition: true }) : undefined,
      path: rule.path ? template('path') : undefined,
      message: template('message'),
      fix: template('fix'),
    };
  });
}
