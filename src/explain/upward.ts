import { type NamespaceLabels, readNamespaces } from '../checks/selectors/namespace-test.ts';
import { byNearness, describeParentMiss, type ParentMiss, parentMissesIn } from '../checks/selectors/nearest-parent.ts';
import { aimsOfParent, type Child, findParents, picks } from '../checks/selectors/parent-search.ts';
import { type Parents, parentsOfKind } from '../checks/selectors/parent-view.ts';
import { EVERYWHERE } from '../checks/selectors/scope.ts';
import { isLive } from '../checks/selectors/selection.ts';
import type { SelectorRule } from '../checks/selectors/selector-rule.ts';
import type { Source } from '../checks/selectors/target.ts';
import { type Aim, termsFor } from '../checks/selectors/target-query.ts';
import { describeField, describeNearMiss, nounOf } from '../checks/selectors/wording.ts';
import type { ReadonlyIndex } from '../inventory/label-index.ts';
import { type Entry, entryOf } from '../inventory/view.ts';
import { type KindKey, kindOf } from '../model/kind.ts';
import type { KubeObject } from '../model/kube-object.ts';
import type { Branch, Miss } from './explanation.ts';
import { addMatches, distinct, FAR_MISSES, isNear, newBranch, type Survey, standsIn, unreadable } from './survey.ts';

/** One selector field of one kind that can pick the object, and how it sees the object. */
interface Approach {
  rule: SelectorRule;
  source: Source;
  parents: Parents;
  child: Child;
}

/** One branch for each field that picks an object or nearly does. Where nothing picks it, one for each that could. */
export async function branchesAbove(
  object: KubeObject,
  survey: Survey,
  { asTemplate = false } = {},
): Promise<Branch[]> {
  const namespaces = await readNamespaces(survey.layers, EVERYWHERE);
  const found: { branch: Branch; far: Miss[] }[] = [];
  for (const kind of survey.engine.policies.kinds) {
    for (const rule of survey.rules.forKind(kind)) {
      const approach = approachOf(object, kind, rule, namespaces);
      if (approach && (asTemplate || !approach.source.standIn)) found.push(await follow(approach, object, survey));
    }
  }
  const isSelected = found.some(({ branch }) => branch.matches.length > 0);
  for (const { branch, far } of found) {
    if (!isSelected && branch.misses.length === 0) branch.misses = far.slice(0, survey.limit);
    if (branch.matches.length === 0 && branch.misses.length > 0) branch.problems.push('None selects it.');
  }
  return found.map(({ branch }) => branch).filter(({ matches, problems }) => matches.length + problems.length > 0);
}

function approachOf(
  object: KubeObject,
  kind: KindKey,
  rule: SelectorRule,
  namespaces: NamespaceLabels,
): Approach | undefined {
  const source = rule.target.sources.find(({ view }) => view.kind === kindOf(object));
  const entry = source && entryOf(source.view, object);
  if (!entry) return undefined;
  return { rule, source, parents: parentsOfKind(kind, [rule]), child: { kind: rule.target.kind, entry, namespaces } };
}

async function follow(
  approach: Approach,
  object: KubeObject,
  survey: Survey,
): Promise<{ branch: Branch; far: Miss[] }> {
  const { rule, source, parents, child } = approach;
  const { kind } = parents.view;
  const through = source.standIn ? `, on its ${standsIn(source, rule.target)}` : '';
  const branch = newBranch(rule.spec.path, `${nounOf(kind)} ${rule.spec.path}${through}`);
  const snapshot = await survey.inventory.read(parents.view);
  if (snapshot.state !== 'known')
    return { branch: { ...branch, problems: [unreadable(parents.view, snapshot)] }, far: [] };
  const selecting = parentsIn(snapshot.index, approach);
  addMatches(branch, selecting, { kind }, survey.limit);

  const matched = new Set(selecting);
  const misses = parentMissesIn(snapshot.index, parents, child)
    .filter(({ entry }) => !matched.has(entry))
    .sort(byNearness);
  const describe = (miss: ParentMiss): Miss => missOf(kind, miss.entry, describeParentMiss(miss, child));
  const near = [
    ...lookalikeMisses(snapshot.index, approach, object, matched),
    ...misses.filter((miss) => nearlyPicks(miss, matched.size > 0)).map(describe),
  ];
  branch.misses = distinct(near).slice(0, survey.limit);
  // Most Services need no monitor, so a parent that is far off matters only to a kind that does nothing without one.
  return { branch, far: rule.spec.reverse ? misses.slice(0, FAR_MISSES).map(describe) : [] };
}

/** Parents are indexed by their terms as written. Where some are ignored, or keys are read loosely, each is tried. */
function parentsIn(index: ReadonlyIndex, { rule, source, parents, child }: Approach): Entry[] {
  if (!source.ignoreKeys && rule.spec.dialect !== 'relabel') return findParents(index, parents, child, Infinity);
  const picksIt = (aim: Aim): boolean =>
    picks({ rule: aim.rule, selection: { ...aim.selection, selector: termsFor(aim, source) } }, child);
  return index.select({
    selector: [],
    where: (parent) => aimsOfParent(parents, parent, child.kind).some(picksIt),
  });
}

function nearlyPicks({ aim, reachesNamespace, differences }: ParentMiss, isSelected: boolean): boolean {
  if (!isLive(aim.selection) || aim.selection.selector.length === 0) return false;
  const [only, ...others] = differences;
  return only ? reachesNamespace && others.length === 0 && isNear(only.cause, only, isSelected) : true;
}

/** The parents that would pick the object if a label map in its body were its labels. */
function lookalikeMisses(index: ReadonlyIndex, approach: Approach, object: KubeObject, matched: Set<Entry>): Miss[] {
  const { rule, source, parents, child } = approach;
  const { lookalike } = rule.target;
  const entry = lookalike?.view.kind === source.view.kind && entryOf(lookalike.view, object);
  if (!entry) return [];
  return findParents(index, parents, { ...child, entry }, Infinity)
    .filter((parent) => !matched.has(parent))
    .map((parent) => {
      const aim = aimsOfParent(parents, parent, child.kind)[0] as Aim;
      const miss = { source: lookalike, entry, cause: 'lookalike', closeness: 1 } as const;
      const { subject, fault, fix } = describeNearMiss(aim, miss, parent.namespace);
      return missOf(parents.view.kind, parent, { fault: `wants ${describeField(aim)}, and ${subject} ${fault}`, fix });
    });
}

function missOf(kind: KindKey, { namespace, name }: Entry, { fault, fix }: Pick<Miss, 'fault' | 'fix'>): Miss {
  return { kind, namespace, name, fault, fix };
}
