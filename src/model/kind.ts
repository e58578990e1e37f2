import type { KubeObject } from './kube-object.ts';

/** A kind and its group as kubectl writes them: `Deployment.apps`, or `Service` for the core group. */
export type KindKey = string;

export interface GroupKind {
  /** The empty string for the core group. */
  group: string;
  kind: string;
}

export function kindKey({ group, kind }: GroupKind): KindKey {
  return group === '' ? kind : `${kind}.${group}`;
}

export function splitKindKey(key: KindKey): GroupKind {
  const dot = key.indexOf('.');
  return dot < 0 ? { group: '', kind: key } : { group: key.slice(dot + 1), kind: key.slice(0, dot) };
}

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}

export function kindOf(object: Pick<KubeObject, 'apiVersion' | 'kind'>): KindKey {
  return kindKey({ group: groupOf(object.apiVersion), kind: object.kind });
}

/** In a pattern the kind may be `*`, and the group `*` or `*.suffix`. */
export function matchesKind(pattern: GroupKind, { group, kind }: GroupKind): boolean {
  if (pattern.kind !== '*' && pattern.kind !== kind) return false;
  return pattern.group.startsWith('*') ? group.endsWith(pattern.group.slice(1)) : pattern.group === group;
}

export function isPattern({ group, kind }: GroupKind): boolean {
  return kind === '*' || group.startsWith('*');
}

/** The plural that Kubernetes tooling gives a kind unless its definition says otherwise. */
export function usualResource(kind: string): string {
  const singular = kind.toLowerCase();
  if (singular === 'endpoints') return singular;
  if (/(s|x|ch|sh)$/.test(singular)) return `${singular}es`;
  return /[^aeiou]y$/.test(singular) ? `${singular.slice(0, -1)}ies` : `${singular}s`;
}
