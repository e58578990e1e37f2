import type { Interest } from '../model/interest.ts';
import { type GroupKind, isPattern } from '../model/kind.ts';

/** CEL for the API server that holds for exactly the writes of interest. Cheap tests come first. */
export function interestCondition(interests: readonly Interest[]): string {
  const alike = new Map<string, GroupKind[]>();
  for (const interest of interests) {
    const tests = [];
    if (interest.operations.length === 1) tests.push(`request.operation == "${interest.operations[0]}"`);
    if (interest.condition) tests.push(`(${interest.condition})`);
    const test = tests.join(' && ');
    alike.set(test, [...(alike.get(test) ?? []), interest]);
  }
  const clauses = Array.from(alike, ([test, kinds]) => [kindTest(kinds), test].filter(Boolean).join(' && ') || 'true');
  return clauses.map((clause) => `(${clause})`).join(' ||\n');
}

/** Holds for the writes that another webhook, with these interests, does not receive. None is reviewed twice. */
export function outsideInterests(interests: readonly Interest[]): string {
  const onSubresource = 'has(request.subResource) && request.subResource != ""';
  return `${onSubresource} || !(${interestCondition(interests)})`;
}

/** The empty string when every kind passes. */
function kindTest(kinds: readonly GroupKind[]): string {
  if (kinds.some(({ group, kind }) => group === '*' && kind === '*')) return '';
  const byGroup = new Map<string, Set<string>>();
  for (const { group, kind } of kinds.filter((each) => !isPattern(each))) {
    byGroup.set(group, (byGroup.get(group) ?? new Set<string>()).add(kind));
  }
  const tests = [
    ...Array.from(
      byGroup,
      ([group, names]) => `${groupTest(group)} && request.kind.kind in ${JSON.stringify([...names])}`,
    ),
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
