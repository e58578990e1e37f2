import { answers, type ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry } from '../../inventory/view.ts';
import { type KindKey, kindKey } from '../../model/kind.ts';
import type { NamespaceLabels } from './namespace-test.ts';
import { askingFor, type ParentEntry, type Parents, signaturesIn } from './parent-view.ts';
import { loosen } from './relabel.ts';
import { isLive } from './selection.ts';
import type { SelectorRule } from './selector-rule.ts';
import { NAME_KEY } from './target.ts';
import { type Aim, scopeQuery, termsFor } from './target-query.ts';

/** An object that parents may select, with what is known of the Namespaces. */
export interface Child {
  kind: KindKey;
  entry: Entry;
  namespaces: NamespaceLabels;
}

export function aimsAt({ spec, target }: SelectorRule, kind: KindKey): boolean {
  return target.kind === kind || (spec.target.also?.some((other) => kindKey(other) === kind) ?? false);
}

/** A parent's selections that aim at a kind, whether or not they are set. */
export function aimsOfParent({ rules }: Parents, parent: Entry, kind: KindKey): Aim[] {
  return (parent as ParentEntry).data
    .map((selection) => ({ selection, rule: rules[selection.rule] as SelectorRule }))
    .filter(({ rule }) => aimsAt(rule, kind));
}

/** The child as a rule sees it. */
export function asTarget({ spec }: SelectorRule, { entry }: Child): Entry {
  return spec.shape === 'name' ? { ...entry, labels: { [NAME_KEY]: entry.name }, data: [] } : entry;
}

export function picks(aim: Aim, child: Child): boolean {
  if (!isLive(aim.selection)) return false;
  const query = { ...scopeQuery(aim, child.namespaces), selector: termsFor(aim) };
  const target = asTarget(aim.rule, child);
  if (answers(query, target)) return true;
  const loose = aim.rule.spec.dialect === 'relabel' && loosen(query, Object.keys(target.labels));
  return loose ? answers(loose, target) : false;
}

export function selectsChild(parents: Parents, child: Child): (parent: Entry) => boolean {
  return (parent) => aimsOfParent(parents, parent, child.kind).some((aim) => picks(aim, child));
}

/** Up to `limit` parents that select the child. */
export function findParents(index: ReadonlyIndex, parents: Parents, child: Child, limit: number): Entry[] {
  const found = new Set<Entry>();
  const where = selectsChild(parents, child);
  for (const signature of signaturesIn(index)) {
    const rule = parents.rules[signature.rule] as SelectorRule;
    const query = aimsAt(rule, child.kind) && askingFor(signature, child.entry.namespace, asTarget(rule, child).labels);
    if (!query) continue;
    for (const parent of index.select({ ...query, where }, limit - found.size)) found.add(parent);
    if (found.size >= limit) break;
  }
  return [...found];
}
