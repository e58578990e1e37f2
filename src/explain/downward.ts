import { findNearMisses } from '../checks/selectors/near-miss.ts';
import { PORT } from '../checks/selectors/rule-names.ts';
import { aimsOf, isLive } from '../checks/selectors/selection.ts';
import { type Aim, namespacesFor, scopeQuery, selectIn, termsFor } from '../checks/selectors/target-query.ts';
import { describeField, describeNearMiss, describeTargets } from '../checks/selectors/wording.ts';
import { kindOf } from '../model/kind.ts';
import { type KubeObject, namespaceOf } from '../model/kube-object.ts';
import { review } from '../review/review.ts';
import { type Branch, identify, type Miss } from './explanation.ts';
import { addMatches, distinct, FAR_MISSES, isNear, newBranch, type Survey, standsIn, unreadable } from './survey.ts';

/** One branch for each selector of an object. Those that are not set are shown only where none is. */
export async function branchesBelow(object: KubeObject, survey: Survey): Promise<Branch[]> {
  const rules = survey.rules.forKind(kindOf(object));
  const aims = aimsOf(object, rules);
  const written = aims.filter(({ selection }) => selection.state !== 'absent');
  const branches: Branch[] = [];
  for (const aim of written.length > 0 ? written : aims) {
    const branch = isLive(aim.selection) ? await follow(aim, object, survey) : deadEnd(aim);
    if (aim.rule.ports && branch.matches.length > 0) branch.problems.push(...(await missingPorts(aim, object, survey)));
    branches.push(branch);
  }
  return branches;
}

function deadEnd({ rule: { spec, target }, selection: { path, state, impossibility } }: Aim): Branch {
  let problem = state === 'absent' ? `It is not set, so it picks no ${target.noun}.` : 'It is too large to follow.';
  if (impossibility) problem = `It can never match: ${impossibility.reason}. ${impossibility.fix}`;
  if (state === 'inert') problem = `It is ignored: ${spec.inert?.reason}. ${spec.inert?.fix}`;
  return { ...newBranch(path, path), problems: [problem] };
}

async function follow(aim: Aim, object: KubeObject, survey: Survey): Promise<Branch> {
  const { rule, selection } = aim;
  const branch = newBranch(selection.path, `${describeField(aim)}: ${describeTargets(aim)}`);
  const inScope = scopeQuery(aim, await namespacesFor(aim, survey.layers));
  for (const source of rule.target.sources) {
    const snapshot = await survey.inventory.read(source.view);
    if (snapshot.state !== 'known') {
      branch.problems.push(unreadable(source.view, snapshot));
      continue;
    }
    const entries = selectIn(snapshot.index, { ...inScope, selector: termsFor(aim, source) }, rule, Infinity);
    addMatches(branch, entries, { kind: source.view.kind, standsIn: standsIn(source, rule.target) }, survey.limit);
  }
  if (branch.matches.length + branch.problems.length === 0) branch.problems.push('Nothing matches.');
  branch.misses = await missesOf(aim, branch, namespaceOf(object), survey);
  return branch;
}

async function missesOf(aim: Aim, { matches }: Branch, namespace: string, survey: Survey): Promise<Miss[]> {
  const all = await findNearMisses(aim, survey.layers);
  const near = all.filter(({ cause, difference }) => isNear(cause, difference, matches.length > 0));
  const matched = new Set(matches.map(identify));
  const misses = (near.length + matches.length > 0 ? near : all.slice(0, FAR_MISSES)).map((miss): Miss => {
    const { source, entry } = miss;
    const { fault, fix } = describeNearMiss(aim, miss, namespace);
    const named = { kind: source.view.kind, namespace: entry.namespace, name: entry.name };
    return { ...named, standsIn: standsIn(source, aim.rule.target), fault, fix };
  });
  return distinct(misses)
    .filter((miss) => !matched.has(identify(miss)))
    .slice(0, survey.limit);
}

/** A match with no such port is as silent as no match. */
async function missingPorts({ rule }: Aim, object: KubeObject, survey: Survey): Promise<string[]> {
  const paths = new Set(rule.ports?.(object).map(({ path }) => path));
  const { findings } = await review({ object }, survey);
  return findings
    .filter((finding) => finding.rule === PORT && paths.has(finding.path))
    .map(({ message, fix }) => `${message} ${fix}`);
}
