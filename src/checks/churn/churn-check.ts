import type { Interest } from '../../model/interest.ts';
import { type GroupKind, type KindKey, kindKey, matchesKind, splitKindKey } from '../../model/kind.ts';
import { perKind } from '../../policy/policy-set.ts';
import { type Check, type CheckSetup, NOTHING_FOUND } from '../check.ts';
import type { Gate } from './gate.ts';
import { gateCondition } from './gate-condition.ts';
import { Judge } from './judge.ts';
import { compileRules, type Rule } from './rules.ts';

export function createChurnCheck(setup: CheckSetup): Check {
  const compiled = compileRules(setup.policies.all);
  const rules = compiled.filter(({ name }) => !setup.isOff(name));
  const judge = new Judge(setup);
  const planFor = perKind((kind) => plan(rules, kind));
  let interests: Interest[] | undefined;
  return {
    stage: 'validate',
    rules: compiled.map(({ name }) => name),
    needs: rules.flatMap(({ kinds, lookups }) => lookups.flatMap(({ needs }) => needs(kinds.map(kindKey)))),
    // Only a server that registers itself asks for these.
    get interests(): Interest[] {
      interests ??= interestsOf(rules);
      return interests;
    },
    run(request, surroundings) {
      const { gates, ranked } = planFor(request.kind);
      const open = gates.filter((gate) => gate.holds(request));
      if (open.length === 0) return NOTHING_FOUND;
      const concerned = ranked.filter(
        (rule) => rule.gates.some((gate) => open.includes(gate)) && !request.isOff(rule.name),
      );
      return judge.violations(concerned, request, surroundings).then((violations) => ({ violations }));
    },
  };
}

/** A kind's rules, the most important first, and their distinct gates. Of two rules with one id the later counts. */
function plan(rules: readonly Rule[], kind: KindKey): { ranked: Rule[]; gates: Gate[] } {
  const groupKind = splitKindKey(kind);
  const applying = rules.filter(({ kinds }) => kinds.some((pattern) => matchesKind(pattern, groupKind)));
  const ranked = [...new Map(applying.map((rule) => [rule.name, rule])).values()].sort((a, b) => a.rank - b.rank);
  return { ranked, gates: [...new Set(ranked.flatMap(({ gates }) => gates))] };
}

function interestsOf(rules: readonly Rule[]): Interest[] {
  const interests = rules.flatMap(({ kinds, gates }) => gates.flatMap((gate) => gateInterests(gate, kinds)));
  return [...new Map(interests.map((interest) => [JSON.stringify(interest), interest])).values()];
}

/** A warning is no reason to hold up a write, so these fail open even where the user has chosen to fail closed. */
function gateInterests(gate: Gate, kinds: readonly GroupKind[]): Interest[] {
  const operations: Interest['operations'] = gate.changed.length > 0 ? ['UPDATE'] : ['CREATE', 'UPDATE'];
  const condition = gateCondition(gate);
  return kinds.map((kind) => ({ ...kind, operations, condition, failOpen: true }));
}
