import { groupBy } from '../model/group-by.ts';
import type { Interest } from '../model/interest.ts';
import { type GroupKind, isPattern } from '../model/kind.ts';

/**
 * CEL for the API server that holds for exactly the writes of interest. It runs on every write to the cluster, and
 * each field that it reads costs about a microsecond, so tests are shared and the cheap ones come first.
 */
export function interestCondition(interests: readonly Interest[]): string {
  const byOperation = groupBy(interests, ({ operations }) =>
    operations.length === 1 ? `request.operation == "${operations[0]}"` : '',
  );
  return anyOf(byOperation, (ofOperation) => {
    const alike = groupBy(ofOperation, ({ condition }) => condition ?? '');
    const byKinds = groupBy([...alike], ([, kinds]) => kindTest(kinds));
    return anyOf(byKinds, (sharing) => sharing.map(([condition]) => `(${condition || 'true'})`).join(' ||\n'));
  });
}

/** Each key is a test, or empty for none, that guards the CEL for its members. */
function anyOf<T>(groups: ReadonlyMap<string, T[]>, celFor: (members: T[]) => string): string {
  return Array.from(groups, ([test, members]) => `${test && `${test} && `}(${celFor(members)})`).join(' ||\n');
}

/** Holds for the writes that another webhook, with these interests, does not receive. None is reviewed twice. */
export function outsideInterests(interests: readonly Interest[]): string {
  const onSubresource = 'has(request.subResource) && request.subResource != ""';
  return `${onSubresource} || !(${interestCondition(interests)})`;
}

/** The empty string when every kind passes. */
function kindTest(kinds: readonly GroupKind[]): string {
  if (kinds.some(({ group, kind }) => group === '*' && kind === '*')) return '';
  const named = kinds.filter((each) => !isPattern(each));
  const list = (spell: (kind: GroupKind) => string): string => JSON.stringify([...new Set(named.map(spell))].sort());
  const byName = `request.kind.kind in ${list(({ kind }) => kind)}`;
  const exactly = `request.kind.group + "/" + request.kind.kind in ${list(({ group, kind }) => `${group}/${kind}`)}`;
  const tests = [
    ...(named.length > 0 ? [`${byName} && ${exactly}`] : []),
    ...kinds
      .filter(isPattern)
      .map(({ group, kind }) => groupTest(group) + (kind === '*' ? '' : ` && request.kind.kind == "${kind}"`)),
  ];
  return `(${[...new Set(tests)].join(' || ')})`;
}

function groupTest(group: string): string {
  return group.startsWith('*')
    ? `request.kind.group.endsWith("${group.slice(1)}")`
    : `request.kind.group == "${group}"`;
}

/** TokenReviews and access reviews pass admission but are never stored. Refusing one would lock a user, or kubevet, out. */
export const NOT_AN_AUTH_REVIEW = '!(request.kind.group in ["authentication.k8s.io", "authorization.k8s.io"])';

export function outsideNamespaces(namespaces: readonly string[]): string {
  return `!has(request.namespace) || !(request.namespace in ${JSON.stringify(namespaces)})`;
}
