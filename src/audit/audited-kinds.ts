import { IS_DRY_RUN } from '../checks/selectors/selector-check.ts';
import type { ApiResource } from '../cluster/discovery.ts';
import { type KindKey, matchesKind } from '../model/kind.ts';
import type { Engine } from '../review/engine.ts';

/** The audit writes these, so reviewing them would feed on itself. */
const OWN_OUTPUT = ['Event', 'Event.events.k8s.io', 'Report.openreports.io', 'ClusterReport.openreports.io'];

/** What the background audit follows: the kinds that have a policy of their own. */
export function auditedKinds({ policies }: Engine): KindKey[] {
  return policies.kinds.filter((kind) => !OWN_OUTPUT.includes(kind));
}

/** Those, and each kind that a rule names by itself or by its group. A rule on every kind names none. */
export function concernedKinds(engine: Engine, served: readonly ApiResource[]): ApiResource[] {
  const named = engine
    .interests('validate')
    .filter(({ group, kind, condition }) => condition !== IS_DRY_RUN && (group !== '*' || kind !== '*'));
  return served.filter(
    (each) => engine.policies.kinds.includes(each.key) || named.some((kind) => matchesKind(kind, each)),
  );
}

/** A Secret's data crosses the network only for a policy that may read it. */
export function isAuditedByMetadata({ policies }: Engine, kind: KindKey): boolean {
  return (
    kind === 'Secret' && !policies.kinds.includes(kind) && !policies.forKind(kind).some(({ validator }) => validator)
  );
}
