import type { GroupKind } from '../../model/kind.ts';

/** True, false, or CEL over `object`, `self` (the value that holds the selector) and `updating`. */
export type Condition = boolean | string;

export interface TargetSpec extends GroupKind {
  /** Only objects with these labels are candidates. */
  labels?: Record<string, string>;
  /** Other kinds that the same selector picks up. */
  also?: (GroupKind & { labelsAt?: string })[];
  /** A label map in the target that people mistake for its labels. */
  lookalike?: string;
  /** Fields in which a target names another namespace that it serves. */
  servesNamespace?: string[];
}

/** One item of `x-kubevet.selectors`. schemas/selectors.schema.json describes each key. */
export interface SelectorSpec {
  path: string;
  target: TargetSpec;
  shape?: 'labelSelector' | 'map' | 'name';
  dialect?: 'relabel' | 'matchLabelsOnly';
  versions?: string[];
  when?: string;
  required?: Condition;
  anyOf?: string;
  absentSelectsAll?: Condition;
  warnIfAbsent?: boolean;
  empty?: 'all' | 'none';
  extraLabels?: Record<string, string>;
  ignoreKeys?: string[];
  allNamespaces?: Condition;
  namespaceSelector?: string;
  namespaceNames?: string;
  allowNamespaces?: string;
  denyNamespaces?: string;
  ports?: { path: string; names: string };
  inert?: { when: string; reason: string; fix: string };
  reverse?: boolean;
  admission?: boolean;
}

/** One item of `x-kubevet.standIns`: a kind whose objects promise objects of another, as a Deployment does Pods. */
export interface StandInSpec extends GroupKind {
  for: GroupKind;
  labels: string;
  extraLabels?: Record<string, string>;
  ignoreKeys?: string[];
  /** Objects with this label are left out, because their owner already stands in. */
  unlessLabel?: string;
}
