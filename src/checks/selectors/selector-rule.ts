import { type KindKey, kindKey } from '../../model/kind.ts';
import type { Policy } from '../../policy/policy.ts';
import { type PolicySet, perKind } from '../../policy/policy-set.ts';
import { Expressions, type LabelMaker, type Test } from './expressions.ts';
import { compileFieldPattern, type FieldPattern } from './field-pattern.ts';
import { compileScope, EVERYWHERE, type ScopeReader } from './scope.ts';
import type { Condition, SelectorSpec } from './selector-spec.ts';
import { compileStandIns } from './stand-ins.ts';
import { compileTarget, type Target } from './target.ts';

/** One selector field of one kind, compiled. */
export interface SelectorRule {
  spec: SelectorSpec;
  policy: Policy;
  target: Target;
  fields: FieldPattern;
  ports: FieldPattern | undefined;
  scope: ScopeReader;
  applies: Test;
  required: Test;
  absentSelectsAll: Test;
  inert: Test;
  extraLabels: LabelMaker | undefined;
}

export interface SelectorRules {
  all: readonly SelectorRule[];
  /** A later policy's rule for the same field and target replaces an earlier one's. */
  forKind(kind: KindKey): readonly SelectorRule[];
}

export function compileSelectorRules(policies: PolicySet): SelectorRules {
  const expressions = new Expressions();
  const standIns = compileStandIns(policies.all, expressions);

  function compileRule(policy: Policy, spec: SelectorSpec, position: number): SelectorRule {
    const at = `x-kubevet.selectors[${position}]`;
    const test = (key: string, condition: Condition = false, onError = false): Test =>
      expressions.test(policy, `${at}.${key}`, condition, onError);
    const kind = kindKey(spec.target);
    const target = compileTarget(spec, standIns.get(kind) ?? [], policies.scopeOf(kind) === 'Cluster');
    const allNamespaces = test('allNamespaces', spec.allNamespaces, true);
    return {
      spec,
      policy,
      target,
      fields: compileFieldPattern(spec.path),
      ports: spec.ports && compileFieldPattern(spec.ports.path),
      scope: target.clusterScoped ? () => EVERYWHERE : compileScope(spec, allNamespaces),
      applies: test('when', spec.when ?? true),
      required: test('required', spec.required),
      absentSelectsAll: test('absentSelectsAll', spec.absentSelectsAll, true),
      inert: test('inert.when', spec.inert?.when),
      extraLabels: spec.extraLabels && expressions.labels(policy, `${at}.extraLabels`, spec.extraLabels),
    };
  }

  const all = policies.all.flatMap((policy) =>
    ((policy.sections.selectors ?? []) as SelectorSpec[]).map((spec, at) => compileRule(policy, spec, at)),
  );
  const forKind = perKind((kind) => {
    const applying = policies.forKind(kind);
    const rules = all.filter(({ policy }) => applying.includes(policy));
    return rules.filter((rule, at) => !rules.slice(at + 1).some((later) => replaces(later, rule)));
  });
  return { all, forKind };
}

function replaces(later: SelectorRule, earlier: SelectorRule): boolean {
  const sameField = later.spec.path === earlier.spec.path && later.target.kind === earlier.target.kind;
  return sameField && later.policy !== earlier.policy;
}
