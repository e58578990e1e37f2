import { namespaceOf } from '../../model/kube-object.ts';
import type { Violation } from '../check.ts';
import { findNearMisses } from './near-miss.ts';
import { checkPorts, portsLacking } from './ports.ts';
import { firstVisible, type Scene, unchecked } from './review-scene.ts';
import { NO_MATCH, PORT, UNCHECKED, UNSATISFIABLE } from './rule-names.ts';
import { confirmed, type Match, type Stakes, type Verdict } from './search.ts';
import { aimsOf, isLive, isRequired, MAX_TERMS, MAX_VALUES, type OwnAim } from './selection.ts';
import type { SelectorRule } from './selector-rule.ts';
import { type Aim, findTarget } from './target-query.ts';
import { describeEntry, describeField, describeNearMiss, describeTargets } from './wording.ts';

/** Each miss may cost live reads. Real objects have a few selectors, and a Gateway at most 64. */
const MAX_SELECTIONS = 100;

type Weight = Pick<Violation, 'grade' | 'unchanged'>;
/** The stored object's selections, which matter only once there is a fault to blame on someone. */
type Stored = () => readonly OwnAim[];

/** Does what this object selects exist? */
export async function checkForward(scene: Scene, rules: readonly SelectorRule[]): Promise<Violation[]> {
  const { object, admission } = scene.request;
  const old = admission?.oldObject;
  const judgedIn = (version: typeof object): OwnAim[] =>
    aimsOf(version, rules, old !== undefined).filter(({ rule }) => !admission || rule.spec.admission !== false);
  const aims = judgedIn(object);
  if (aims.length > MAX_SELECTIONS) return [oversized('spec', `the object has over ${MAX_SELECTIONS} selectors`)];
  let storedAims: OwnAim[] | undefined;
  const stored: Stored = () => {
    storedAims ??= old ? judgedIn(old).slice(0, MAX_SELECTIONS) : [];
    return storedAims;
  };
  const violations: Violation[] = [];
  for (const aim of aims) violations.push(...judgeAlone(aim, stored));
  if (scene.request.isOff(NO_MATCH) && scene.request.isOff(PORT)) return violations;
  for (const group of groupsOf(aims)) {
    if (!(await matchesPlainly(scene, group))) violations.push(...(await checkGroup(scene, group, stored())));
  }
  return violations;
}

/** What needs no other object. */
function judgeAlone(aim: Aim, stored: Stored): Violation[] {
  const { path, state, impossibility } = aim.selection;
  const { inert } = aim.rule.spec;
  if (impossibility) {
    const message = `${path} can never match: ${impossibility.reason}.`;
    const unchanged = stored().some((other) => isSame(other, aim));
    return [{ rule: UNSATISFIABLE, grade: 'invalid', unchanged, path, message, fix: impossibility.fix }];
  }
  if (state === 'inert' && inert) {
    const message = `${describeField(aim)} is ignored: ${inert.reason}.`;
    return [{ rule: NO_MATCH, grade: 'advice', path, message, fix: inert.fix }];
  }
  return state === 'oversized' ? [oversized(path, `it has over ${MAX_TERMS} terms or ${MAX_VALUES} values`)] : [];
}

/** One match satisfies all the selectors of an `anyOf`. Any other selector is a group of its own. */
function groupsOf(aims: readonly OwnAim[]): OwnAim[][] {
  const groups: OwnAim[][] = [];
  for (const aim of aims) {
    const { anyOf } = aim.rule.spec;
    const group = anyOf !== undefined && groups.find(([first]) => first?.rule.spec.anyOf === anyOf);
    if (group) group.push(aim);
    else groups.push([aim]);
  }
  return groups;
}

/** The usual case, which needs no more thought: each written selector finds a stored target that has its ports. */
async function matchesPlainly({ layers, request }: Scene, group: readonly Aim[]): Promise<boolean> {
  let matched = false;
  for (const aim of group) {
    if (aim.selection.state !== 'set') continue;
    const verdict = await findTarget(aim)(layers.quick);
    if (verdict.state !== 'found' || verdict.dryRun || portsLacking(request.object, aim, verdict).length > 0)
      return false;
    matched = true;
  }
  return matched;
}

async function checkGroup(scene: Scene, group: readonly OwnAim[], stored: readonly OwnAim[]): Promise<Violation[]> {
  const written = group.filter(({ selection }) => selection.state === 'set');
  const allAbsent = group.every(({ selection }) => selection.state === 'absent');
  if (written.length === 0 && !allAbsent) return [];
  const unchanged = stored.length > 0 && (await isUnchanged(scene, group, stored));
  if (allAbsent) return absent(group, unchanged);
  const decidable = group.every(({ selection: { state } }) => state !== 'implied' && state !== 'oversized');
  const needed = decidable && group.some(isRequired);
  const stakes = stakesOf(needed, unchanged);
  const verdicts: Verdict[] = [];
  for (const aim of written) verdicts.push(await confirmed(findTarget(aim), scene.layers, stakes));
  const grade = needed && verdicts.every(({ state }) => state === 'none') ? 'missing' : 'advice';
  const violations: Violation[] = [];
  for (const [at, aim] of written.entries()) {
    const verdict = verdicts[at] as Verdict;
    if (verdict.state === 'found') violations.push(...(await judgeMatch(scene, aim, verdict, stakes)));
    else violations.push(...(await judgeMiss(scene, aim, verdict, { grade, unchanged })));
  }
  return violations;
}

function stakesOf(needed: boolean, unchanged: boolean): Stakes {
  if (unchanged) return 'repeat';
  return needed ? 'deny' : 'warn';
}

/** A write is to blame when it adds or alters a selector, makes one required, or removes the one that matched. */
async function isUnchanged(scene: Scene, group: readonly OwnAim[], stored: readonly OwnAim[]): Promise<boolean> {
  const wasStored = (aim: OwnAim): boolean =>
    stored.some((other) => isSame(other, aim) && (isRequired(other) || !isRequired(aim)));
  const present = group.filter(({ selection }) => selection.state !== 'absent');
  if (!(present.length > 0 ? present : group).every(wasStored)) return false;
  const anyOf = group[0]?.rule.spec.anyOf;
  const before = anyOf === undefined ? [] : stored.filter(({ rule }) => rule.spec.anyOf === anyOf);
  for (const aim of before.filter((each) => isLive(each.selection) && !group.some((kept) => isSame(kept, each)))) {
    if ((await findTarget(aim)(scene.layers.quick)).state === 'found') return false;
  }
  return true;
}

/** The same meaning, wherever it stands in a list and in whatever order its terms come. */
function isSame(a: Aim, b: Aim): boolean {
  const meaning = ({ selection: { state, selector, scope, impossibility } }: Aim): string =>
    JSON.stringify([state, selector.map((term) => JSON.stringify(term)).sort(), scope, impossibility]);
  return a.rule === b.rule && a.selection.state === b.selection.state && meaning(a) === meaning(b);
}

async function judgeMatch(scene: Scene, aim: Aim, match: Match, stakes: Stakes): Promise<Violation[]> {
  const ports = aim.rule.ports ? await checkPorts(scene, aim, match, stakes) : [];
  if (!match.dryRun) return ports;
  const sibling = describeEntry(match.view.kind, match.entry, namespaceOf(scene.request.object));
  const message = `${describeField(aim)} matches only ${sibling}, which exists only in your dry run.`;
  const fix = 'Apply the two together, in the same order.';
  return [{ rule: NO_MATCH, grade: 'advice', path: aim.selection.path, message, fix }, ...ports];
}

async function judgeMiss(scene: Scene, aim: Aim, verdict: Verdict, weight: Weight): Promise<Violation[]> {
  if (verdict.state === 'off' || scene.request.isOff(NO_MATCH)) return [];
  return [verdict.state === 'unknown' ? unchecked(aim.selection.path, verdict) : await noMatch(scene, aim, weight)];
}

async function noMatch(scene: Scene, aim: Aim, weight: Weight): Promise<Violation> {
  const { request, layers } = scene;
  const mayDeny = weight.grade === 'missing' && !weight.unchanged;
  const misses = await findNearMisses(aim, (mayDeny && layers.thorough(true)) || layers.quick);
  const miss = await firstVisible(scene, misses, ({ source }) => source.view);
  const found = { rule: NO_MATCH, ...weight, path: aim.selection.path };
  const message = `${describeField(aim)} matches no ${describeTargets(aim)}.`;
  if (miss) {
    const { subject, fault, fix } = describeNearMiss(aim, miss, namespaceOf(request.object));
    return { ...found, message: `${message} The nearest, ${subject}, ${fault}.`, fix };
  }
  const { noun } = aim.rule.target;
  const fix = request.admission
    ? `Apply the ${noun} first, or apply again if it comes later in the same file.`
    : `Add the missing ${noun}, or ${aim.selection.selector.length > 0 ? 'change' : 'remove'} the selector.`;
  return { ...found, message, fix };
}

function absent(group: readonly OwnAim[], unchanged: boolean): Violation[] {
  const required = group.some(isRequired);
  const { rule, selection } = group[0] as Aim;
  if (!required && !rule.spec.warnIfAbsent) return [];
  const paths = group.map((aim) => aim.selection.path).join(', ');
  const nouns = [...new Set(group.map((aim) => aim.rule.target.noun))].join(' or ');
  const [message, fix] =
    group.length === 1
      ? [`${paths} is not set, so it picks no ${nouns}.`, `Set ${paths}.`]
      : [`None of ${paths} is set, so it picks no ${nouns}.`, 'Set at least one of them.'];
  return [{ rule: NO_MATCH, grade: required ? 'missing' : 'advice', unchanged, path: selection.path, message, fix }];
}

function oversized(path: string, reason: string): Violation {
  const message = `${path} was not checked: ${reason}.`;
  return {
    rule: UNCHECKED,
    grade: 'advice',
    path,
    message,
    fix: 'Give the targets one label in common, and select that.',
  };
}
