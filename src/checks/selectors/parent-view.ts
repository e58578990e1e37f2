import type { Query, ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry, View } from '../../inventory/view.ts';
import { digest } from '../../model/digest.ts';
import type { KindKey } from '../../model/kind.ts';
import { type KubeObject, type Labels, labelValue, namespaceOf } from '../../model/kube-object.ts';
import { equalTo } from '../../model/label-selector.ts';
import { isLiteral } from './relabel.ts';
import { aimsOf, isLive, type Selection } from './selection.ts';
import type { SelectorRule } from './selector-rule.ts';

// A parent is indexed by what it asks for. For `a=1,b=2` it gets a label whose key lists `a b` and whose value is `1 2`.
// An object finds its parents with one lookup for each distinct list of keys, however many parents there are.

const MAX_COMBINATIONS = 16;
const MAX_SELECTIONS = 100;
const SEPARATOR = '\n';

export type ParentEntry = Entry<readonly Selection[]>;

/** The objects of one kind, with what they select. */
export interface Parents {
  view: View<readonly Selection[]>;
  rules: readonly SelectorRule[];
}

/** One list of keys that some parent's selector pins to exact values. */
export interface Signature {
  label: string;
  rule: number;
  /** Whether those parents select in their own namespace alone. */
  local: boolean;
  keys: readonly string[];
}

export function parentsOfKind(kind: KindKey, rules: readonly SelectorRule[]): Parents {
  const view: Parents['view'] = {
    id: `${kind} as a parent ${digest(rules.map(({ spec }) => spec))}`,
    kind,
    needsBody: true,
    ownLabels: false,
    project(object) {
      const data = aimsOf(object, rules)
        .slice(0, MAX_SELECTIONS)
        .map(({ selection }) => selection);
      return data.length === 0 ? undefined : { labels: labelsFor(object, data, rules), data };
    },
  };
  return { view, rules };
}

export function signaturesIn(index: ReadonlyIndex): Signature[] {
  return Array.from(index.keys(), (label) => {
    const [rule, , reach, ...keys] = label.split(SEPARATOR);
    return { label, rule: Number(rule), local: reach === 'local', keys };
  });
}

/** The parents with this signature that ask for the labels given. Undefined when one of its keys is missing. */
export function askingFor({ label, local, keys }: Signature, namespace: string, labels: Labels): Query | undefined {
  const values = keys.map((key) => labelValue(labels, key));
  if (values.includes(undefined)) return undefined;
  return { namespaces: local ? [namespace] : undefined, selector: [equalTo(label, values.join(SEPARATOR))] };
}

function labelsFor(object: KubeObject, selections: readonly Selection[], rules: readonly SelectorRule[]): Labels {
  const labels: Record<string, string> = {};
  for (const selection of selections.filter(isLive)) {
    const { spec } = rules[selection.rule] as SelectorRule;
    const { names } = selection.scope;
    const local = names?.length === 1 && names[0] === namespaceOf(object) && !spec.target.servesNamespace;
    const { keys, combinations } = pinnedBy(selection, spec);
    for (const values of combinations) {
      const labelAt = (copy: number): string =>
        [selection.rule, copy, local ? 'local' : 'wide', ...keys].join(SEPARATOR);
      let copy = 0;
      while (Object.hasOwn(labels, labelAt(copy))) copy++;
      labels[labelAt(copy)] = values.join(SEPARATOR);
    }
  }
  return labels;
}

function pinnedBy({ selector }: Selection, spec: SelectorRule['spec']): { keys: string[]; combinations: string[][] } {
  const keys: string[] = [];
  let combinations: string[][] = [[]];
  const exact = spec.ignoreKeys ? [] : selector.filter((term) => spec.dialect !== 'relabel' || isLiteral(term));
  for (const { key, operator, values } of exact.sort((a, b) => (a.key < b.key ? -1 : 1))) {
    if (operator !== 'In' || combinations.length * values.length > MAX_COMBINATIONS) continue;
    keys.push(key);
    combinations = combinations.flatMap((earlier) => values.map((value) => [...earlier, value]));
  }
  return { keys, combinations };
}
