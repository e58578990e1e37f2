import type { Entry, View } from '../../inventory/view.ts';
import type { CheckRequest, Surroundings, Violation } from '../check.ts';
import { canSee } from '../visibility.ts';
import type { Layers } from './layers.ts';
import { UNCHECKED } from './rule-names.ts';
import type { Verdict } from './search.ts';
import { nounOf } from './wording.ts';

/** Each may cost a SubjectAccessReview. */
const MAX_ACCESS_CHECKS = 4;

/** What the parts of the selector check share during one review. */
export interface Scene {
  request: CheckRequest;
  surroundings: Surroundings;
  layers: Layers;
}

/** The first of these that a message to the requester may name. */
export async function firstVisible<T extends { entry: Entry }>(
  { request, surroundings }: Scene,
  items: readonly T[],
  viewOf: (item: T) => View,
): Promise<T | undefined> {
  const hidden = new Set<string>();
  for (const item of items) {
    const target = { kind: viewOf(item).kind, namespace: item.entry.namespace };
    const place = `${target.kind}/${target.namespace}`;
    const isOwn = target.namespace === request.object.metadata.namespace;
    if (hidden.has(place) || (hidden.size >= MAX_ACCESS_CHECKS && !isOwn)) continue;
    if (await canSee(request, surroundings, target)) return item;
    hidden.add(place);
  }
  return undefined;
}

/** Unknown is not empty, so the write passes and is told so. */
export function unchecked(path: string, { view, reason }: Extract<Verdict, { state: 'unknown' }>): Violation {
  return {
    rule: UNCHECKED,
    grade: 'advice',
    path,
    message: `${path} was not checked: no ${nounOf(view.kind)} could be read, because ${reason}.`,
    fix: 'Run "kubevet check --cluster" on it later.',
  };
}
