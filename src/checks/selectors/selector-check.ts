import { entryOf, type Need, type View } from '../../inventory/view.ts';
import type { Interest } from '../../model/interest.ts';
import { type KindKey, kindKey, splitKindKey } from '../../model/kind.ts';
import { perKind } from '../../policy/policy-set.ts';
import { type Check, type CheckSetup, NOTHING_FOUND, type Outcome } from '../check.ts';
import { checkForward } from './forward.ts';
import { Layers } from './layers.ts';
import { aimsAt } from './parent-search.ts';
import { type Parents, parentsOfKind } from './parent-view.ts';
import { checkReverse } from './reverse.ts';
import type { Scene } from './review-scene.ts';
import { RULE_NAMES } from './rule-names.ts';
import { compileSelectorRules, type SelectorRule } from './selector-rule.ts';
import { NAMESPACES } from './target.ts';

const WRITES = ['CREATE', 'UPDATE'] as const;
export const IS_DRY_RUN = 'has(request.dryRun) && request.dryRun';
/** These writes are only remembered, so an outage must not refuse them. */
const DRY_RUNS = { operations: WRITES, condition: IS_DRY_RUN, failOpen: true };

export function createSelectorCheck({ policies }: CheckSetup): Check {
  const rules = compileSelectorRules(policies);
  const parentKinds = policies.kinds.flatMap((kind) => {
    const reversible = rules.forKind(kind).filter(({ spec }) => spec.reverse);
    return reversible.length > 0 ? [parentsOfKind(kind, reversible)] : [];
  });
  const needs = [...rules.all.flatMap(forwardNeeds), ...parentKinds.flatMap(reverseNeeds)];
  // Dry runs of Secrets are not sent here: they would carry their data.
  const remembered = distinctViews(needs.filter(({ atRestOnly, view }) => !atRestOnly && view.kind !== 'Secret'));
  const planFor = perKind((kind) => ({
    forward: rules.forKind(kind),
    judgedOnWrite: rules.forKind(kind).some(({ spec }) => spec.admission !== false),
    reverse: parentKinds.filter((parents) => parents.rules.some((rule) => aimsAt(rule, kind))),
    views: remembered.filter((view) => view.kind === kind),
  }));

  async function judge(scene: Scene, forward: readonly SelectorRule[], reverse: readonly Parents[]): Promise<Outcome> {
    const violations = forward.length > 0 ? await checkForward(scene, forward) : [];
    if (reverse.length > 0) violations.push(...(await checkReverse(scene, reverse)));
    return { violations };
  }

  return {
    stage: 'validate',
    rules: RULE_NAMES,
    needs,
    interests: interestsOf(rules.all, parentKinds, remembered),
    run(request, surroundings) {
      const { forward, judgedOnWrite, reverse, views } = planFor(request.kind);
      const { admission, object } = request;
      if (admission?.dryRun) {
        for (const view of views) {
          const entry = entryOf(view, object);
          if (entry) surroundings.siblings?.remember(admission.user.username, view.id, entry);
        }
      }
      if (reverse.length === 0 && (admission ? !judgedOnWrite : forward.length === 0)) return NOTHING_FOUND;
      return judge({ request, surroundings, layers: new Layers(surroundings, admission) }, forward, reverse);
    },
  };
}

function forwardNeeds({ spec, policy, target: { sources, lookalike } }: SelectorRule): Need[] {
  const views = [...sources, ...(lookalike ? [lookalike] : [])].map(({ view }) => view);
  return [...views, ...(spec.namespaceSelector ? [NAMESPACES] : [])].map((view) => ({
    view,
    neededBy: [kindKey(policy)],
    atRestOnly: spec.admission === false,
  }));
}

function reverseNeeds(parents: Parents): Need[] {
  const neededBy = childKinds(parents);
  return [parents.view, NAMESPACES].map((view) => ({ view, neededBy }));
}

function childKinds({ rules }: Parents): KindKey[] {
  return rules.flatMap(({ spec: { target } }) => [target, ...(target.also ?? [])].map(kindKey));
}

function distinctViews(needs: readonly Need[]): View[] {
  return [...new Map(needs.map(({ view }) => [view.id, view])).values()];
}

function interestsOf(rules: readonly SelectorRule[], parents: readonly Parents[], views: readonly View[]): Interest[] {
  const judged = new Set([
    ...rules.filter(({ spec }) => spec.admission !== false).map(({ policy }) => kindKey(policy)),
    ...parents.flatMap(childKinds),
  ]);
  const dryRunOnly = new Set(views.map(({ kind }) => kind).filter((kind) => !judged.has(kind)));
  return [
    ...Array.from(judged, (kind) => ({ ...splitKindKey(kind), operations: WRITES })),
    ...Array.from(dryRunOnly, (kind) => ({ ...splitKindKey(kind), ...DRY_RUNS })),
  ];
}
