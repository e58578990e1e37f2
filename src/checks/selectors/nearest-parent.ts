import { answers, type Query, type ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry } from '../../inventory/view.ts';
import { excerpt } from '../../model/text.ts';
import { EFFORT } from './candidates.ts';
import { byName } from './entry-order.ts';
import { byLikelihood, differenceOn, failedTerms, type LabelDifference } from './label-difference.ts';
import { aimsAt, aimsOfParent, asTarget, type Child, picks } from './parent-search.ts';
import { askingFor, type Parents, signaturesIn } from './parent-view.ts';
import { describeScope } from './scope.ts';
import { isLive } from './selection.ts';
import type { SelectorRule } from './selector-rule.ts';
import { type Aim, scopeQuery } from './target-query.ts';
import { capitalise, describeEntry, describeField, labelFor, widening } from './wording.ts';

const SAMPLE = 8;
const SIGNATURES_SAMPLED = 16;

/** A parent that could select an object, and does not. */
export interface ParentMiss {
  parents: Parents;
  entry: Entry;
  aim: Aim;
  reachesNamespace: boolean;
  differences: LabelDifference[];
}

/** A bounded sample of the parents in an index that pass the child by. */
export function parentMissesIn(index: ReadonlyIndex, parents: Parents, child: Child): ParentMiss[] {
  const { namespace } = child.entry;
  const queries: Query[] = [{ namespaces: [namespace], selector: [] }];
  for (const signature of signaturesIn(index)) {
    const rule = parents.rules[signature.rule] as SelectorRule;
    if (!aimsAt(rule, child.kind) || queries.length > 2 * SIGNATURES_SAMPLED) continue;
    const selector = [{ key: signature.label, operator: 'Exists' as const, values: [] }];
    queries.push({ namespaces: signature.local ? [namespace] : undefined, selector });
    const rightLabels = askingFor(signature, namespace, asTarget(rule, child).labels);
    if (rightLabels) queries.push({ selector: rightLabels.selector });
  }
  queries.push({ selector: [] });
  const entries = new Set(queries.flatMap((query) => index.select(query, SAMPLE, EFFORT)));
  return [...entries].flatMap((entry) => {
    const aims = aimsOfParent(parents, entry, child.kind);
    if (aims.some((aim) => picks(aim, child))) return [];
    return aims.filter(({ rule }) => rule.spec.shape !== 'name').map((aim) => missOf({ parents, entry, aim }, child));
  });
}

/** A wrong label is nearer than a wrong namespace, and both are nearer than a selector that is not set. */
export function byNearness(a: ParentMiss, b: ParentMiss): number {
  const [first, second] = [a.differences[0], b.differences[0]];
  return distance(a) - distance(b) || (first && second ? byLikelihood(first, second) : 0) || byName(a.entry, b.entry);
}

/** `fault` completes a sentence that starts with `subject`. */
export function describeParentMiss(miss: ParentMiss, child: Child): Record<'subject' | 'fault' | 'fix', string> {
  const { parents, entry, aim, reachesNamespace, differences } = miss;
  const { namespace } = child.entry;
  const subject = describeEntry(parents.view.kind, entry, namespace);
  const { path, state, scope } = aim.selection;
  if (!isLive(aim.selection)) {
    const fault = state === 'absent' ? `does not set ${path}` : `has a ${path} that cannot match`;
    return { subject, fault, fix: `Set ${path} of ${subject} to labels that this object has.` };
  }
  const changes = differences.map(describeChange).join(' and ');
  if (reachesNamespace) return { subject, fault: `wants ${describeField(aim)}`, fix: `${capitalise(changes)}.` };
  const widen = widening(aim.rule, namespace);
  const move = widen ? `in ${subject}, ${widen}` : `move this object to namespace ${excerpt(entry.namespace)}`;
  const fault = `looks only ${describeScope(scope)}${changes && ` and wants ${describeField(aim)}`}`;
  return { subject, fault, fix: `${capitalise(changes ? `${changes} here; ${move}` : move)}.` };
}

function missOf(found: Pick<ParentMiss, 'parents' | 'entry' | 'aim'>, { entry, namespaces }: Child): ParentMiss {
  const { aim } = found;
  return {
    ...found,
    reachesNamespace: answers(scopeQuery(aim, namespaces), entry),
    differences: failedTerms(entry, aim.selection.selector).map((term) => differenceOn(entry, term)),
  };
}

function distance({ aim, reachesNamespace, differences }: ParentMiss): number {
  return isLive(aim.selection) ? differences.length + (reachesNamespace ? 0 : 1.5) : 1_000;
}

function describeChange({ cause, term, wanted, has }: LabelDifference): string {
  const current = has && labelFor({ ...term, key: has.key }, has.value);
  if (cause === 'excluded') return `remove the label ${current}`;
  const label = labelFor(term, wanted);
  return has?.key === term.key ? `change the label ${current} to ${label}` : `add the label ${label}`;
}
