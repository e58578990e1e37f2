import { auditedKinds } from '../src/audit/audited-kinds.ts';
import { type KindKey, splitKindKey } from '../src/model/kind.ts';
import type { Engine } from '../src/review/engine.ts';

export interface RoleRule {
  apiGroups: [string];
  resources: string[];
  verbs: string[];
}

/** The reads that these policies need. Secrets are left for the user to grant. */
export function roleRules(engine: Engine): { admission: RoleRule[]; audit: RoleRule[] } {
  const lookedUp = engine.needs.filter(({ atRestOnly }) => !atRestOnly).map(({ view }) => view.kind);
  const lookedUpAtRest = engine.needs.map(({ view }) => view.kind).filter((kind) => !lookedUp.includes(kind));
  const rulesFor = (kinds: readonly KindKey[], verbs: string[]): RoleRule[] => {
    const readable = kinds.filter((kind) => kind !== 'Secret');
    return [...new Set(readable.map((kind) => splitKindKey(kind).group))].sort().map((group) => {
      const inGroup = readable.filter((kind) => splitKindKey(kind).group === group);
      const resources = [...new Set(inGroup.map((kind) => engine.policies.resourceOf(kind)))].sort();
      return { apiGroups: [group], resources, verbs };
    });
  };
  return {
    admission: rulesFor(lookedUp, ['list', 'watch']),
    audit: rulesFor([...auditedKinds(engine), ...lookedUpAtRest], ['list', 'watch']),
  };
}
