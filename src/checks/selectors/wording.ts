import type { Entry } from '../../inventory/view.ts';
import { type KindKey, splitKindKey } from '../../model/kind.ts';
import { formatSelector, type Requirement, type Selector } from '../../model/label-selector.ts';
import { excerpt, quote } from '../../model/text.ts';
import { isFarFetched, type LabelDifference } from './label-difference.ts';
import type { NearMiss } from './near-miss.ts';
import { describeScope } from './scope.ts';
import type { SelectorRule } from './selector-rule.ts';
import type { Aim } from './target-query.ts';

const MAX_KEY_AND_VALUE = 130;

export function nounOf(kind: KindKey): string {
  return splitKindKey(kind).kind;
}

/** `Service web`, or `Service shop/web` as seen from another namespace. */
export function describeEntry(kind: KindKey, { namespace, name }: Entry, from: string): string {
  return `${nounOf(kind)} ${namespace === from || namespace === '' ? '' : `${excerpt(namespace)}/`}${excerpt(name)}`;
}

export function describeSelector(selector: Selector): string {
  return selector.length === 0 ? '{}' : excerpt(formatSelector(selector), 100);
}

/** `spec.selector (app=web)`, or the field with the name that it holds. */
export function describeField({ rule, selection: { path, selector } }: Aim): string {
  return `${path} (${rule.spec.shape === 'name' ? quote(selector[0]?.values[0] ?? '') : describeSelector(selector)})`;
}

/** `Service in namespace shop` */
export function describeTargets({ rule: { target }, selection }: Aim): string {
  return target.clusterScoped ? target.noun : `${target.noun} ${describeScope(selection.scope)}`;
}

/** The label that would satisfy a term. */
export function labelFor({ key, values }: Requirement, wanted = values[0]): string {
  return excerpt(`${key}=${wanted ?? '<any value>'}`, MAX_KEY_AND_VALUE);
}

/** Completes a sentence that starts with the object's name. */
export function describeDifference({ cause, term, has }: LabelDifference): string {
  const key = excerpt(term.key, MAX_KEY_AND_VALUE);
  const label = has ? `has ${excerpt(`${has.key}=${has.value}`, MAX_KEY_AND_VALUE)}` : `has no label ${key}`;
  if (cause === 'case') return `${label}, which differs in letter case`;
  if (cause === 'key') return `${label}, under another key`;
  if (cause === 'excluded') return `${label}, which the selector excludes`;
  return cause === 'name' ? `has that name but ${label}, and selectors match labels, not names` : label;
}

/** How to bring a namespace within a rule's reach, or undefined where nothing can. */
export function widening({ spec }: SelectorRule, namespace: string): string | undefined {
  if (spec.namespaceNames) return `add ${excerpt(namespace)} to ${spec.namespaceNames}.matchNames`;
  return spec.namespaceSelector && `make ${spec.namespaceSelector} match namespace ${excerpt(namespace)}`;
}

/** A near miss as `subject`, then `fault`, and what to do about it. `from` is the selecting object's namespace. */
export function describeNearMiss(aim: Aim, miss: NearMiss, from: string): Record<'subject' | 'fault' | 'fix', string> {
  const { rule } = aim;
  const { source, entry, difference, cause } = miss;
  const owner = describeEntry(source.view.kind, entry, from);
  const subject = source.standIn ? `the ${rule.target.noun} template of ${owner}` : owner;
  if (cause === 'lookalike') {
    const fault = `has those labels in ${rule.target.lookalike?.path}, not in metadata.labels`;
    return { subject, fault, fix: `Add them to the metadata.labels of ${owner}, or select a label that it has there.` };
  }
  if (!difference) {
    const widen = widening(rule, entry.namespace);
    const fix = `Put the two in one namespace${widen ? `, or ${widen}` : ''}.`;
    return { subject, fault: `matches but is in namespace ${excerpt(entry.namespace)}`, fix };
  }
  const byName = rule.spec.shape === 'name';
  const change = byName ? `change the name to ${quote(entry.name)}` : relabelling(subject, difference);
  const fix = isFarFetched(cause)
    ? `Apply the missing ${rule.target.noun} first. If you meant this one, ${change}.`
    : `${capitalise(change)}.`;
  return { subject, fault: byName ? 'has another name' : describeDifference(difference), fix };
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function relabelling(subject: string, { cause, term, wanted, has }: LabelDifference): string {
  if (cause === 'excluded') return `remove that label from ${subject}, or drop the term on ${excerpt(term.key)}`;
  const instead = has ? `select ${labelFor({ ...term, key: has.key }, has.value)}` : 'change the selector';
  return `label ${subject} with ${labelFor(term, wanted)}, or ${instead}`;
}
