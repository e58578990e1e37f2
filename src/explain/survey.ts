import { byName } from '../checks/selectors/entry-order.ts';
import { type Cause, isFarFetched, type LabelDifference } from '../checks/selectors/label-difference.ts';
import type { Layer } from '../checks/selectors/layers.ts';
import type { SelectorRules } from '../checks/selectors/selector-rule.ts';
import type { Source, Target } from '../checks/selectors/target.ts';
import { nounOf } from '../checks/selectors/wording.ts';
import type { Snapshot } from '../inventory/inventory.ts';
import type { Entry, View } from '../inventory/view.ts';
import type { ReviewContext } from '../review/review.ts';
import { type Branch, identify, type Miss, type TreeNode } from './explanation.ts';

/** What both directions of an explanation look at. */
export interface Survey extends ReviewContext {
  rules: SelectorRules;
  layers: readonly Layer[];
  /** The matches, and the near misses, that one branch shows. */
  limit: number;
}

/** Where nothing matches, this many objects are shown even if they are far off. */
export const FAR_MISSES = 3;

/** Beside a match, a label that is merely similar or has another number marks a sibling that was meant to be left out. */
export function isNear(cause: Cause, difference: LabelDifference | undefined, somethingMatches: boolean): boolean {
  const unnumbered = (value = ''): string => value.replace(/\d/g, '');
  const isRenumbered = cause === 'typo' && unnumbered(difference?.wanted) === unnumbered(difference?.has?.value);
  return !isFarFetched(cause) && !(somethingMatches && (cause === 'similar' || isRenumbered));
}

export function newBranch(path: string, title: string): Branch {
  return { path, title, problems: [], matches: [], more: 0, misses: [] };
}

/** Adds the first of these by name, and counts the rest. */
export function addMatches(
  branch: Branch,
  entries: Entry[],
  node: Pick<TreeNode, 'kind' | 'standsIn'>,
  limit: number,
): void {
  const shown = entries.sort(byName).slice(0, limit - branch.matches.length);
  for (const { namespace, name } of shown) branch.matches.push({ ...node, namespace, name, branches: [] });
  branch.more += entries.length - shown.length;
}

/** The first, and so the likeliest, reason for each object. */
export function distinct(misses: readonly Miss[]): Miss[] {
  const first = new Map<string, Miss>();
  for (const miss of misses) if (!first.has(identify(miss))) first.set(identify(miss), miss);
  return [...first.values()];
}

export function standsIn(source: Source, { noun }: Target): string | undefined {
  return source.standIn ? `${noun} template` : undefined;
}

export function unreadable({ kind }: View, snapshot: Exclude<Snapshot, { state: 'known' }>): string {
  const reason = snapshot.state === 'unknown' ? snapshot.reason : 'that access is not granted';
  return `No ${nounOf(kind)} could be read, because ${reason}.`;
}
