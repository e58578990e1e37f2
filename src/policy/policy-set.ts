import { isPattern, type KindKey, kindKey, matchesKind, splitKindKey, usualResource } from '../model/kind.ts';
import type { Policy } from './policy.ts';

/** More kinds than any cluster serves. It bounds what made-up kinds in reviews can make a cache hold. */
const MAX_CACHED_KINDS = 5_000;

/** Every loaded policy: the built-in ones, then each of the user's folders. */
export class PolicySet {
  readonly all: readonly Policy[];
  /** The kinds that have a policy of their own. */
  readonly kinds: readonly KindKey[];
  /** The policies that apply to a kind, patterns included, in load order. */
  readonly forKind: (kind: KindKey) => readonly Policy[];

  constructor(all: readonly Policy[]) {
    this.all = all;
    this.kinds = [...new Set(all.filter((policy) => !isPattern(policy)).map(kindKey))];
    this.forKind = perKind((kind) => {
      const groupKind = splitKindKey(kind);
      return all.filter((policy) => matchesKind(policy, groupKind));
    });
  }

  /** The kind's plural, for roles and webhook rules that are written before its CRD is installed. */
  resourceOf(kind: KindKey): string {
    const stated = this.forKind(kind).findLast((policy) => policy.sections.resource);
    return stated?.sections.resource ?? usualResource(splitKindKey(kind).kind);
  }

  /** Undefined when no policy says. */
  scopeOf(kind: KindKey): 'Namespaced' | 'Cluster' | undefined {
    return this.forKind(kind).findLast((policy) => policy.sections.scope)?.sections.scope;
  }
}

/** Works something out once for each kind. */
export function perKind<T>(compute: (kind: KindKey) => T): (kind: KindKey) => T {
  const cache = new Map<KindKey, { value: T }>();
  return (kind) => {
    let cached = cache.get(kind);
    if (!cached) {
      if (cache.size >= MAX_CACHED_KINDS) cache.clear();
      cached = { value: compute(kind) };
      cache.set(kind, cached);
    }
    return cached.value;
  };
}
