import { type GroupKind, isPattern, type KindKey, kindKey } from '../../model/kind.ts';
import type { Policy } from '../../policy/policy.ts';
import type { PolicySet } from '../../policy/policy-set.ts';

export interface KindSettings {
  maxBytes: number;
  mode: 'strip' | 'warn' | 'off' | 'unconditional';
}

const DEFAULTS: KindSettings = { maxBytes: 16_384, mode: 'strip' };
const BUILT_IN_GROUP =
  /^([a-z]*|(admissionregistration|apiextensions|apiregistration|authentication|authorization|certificates|coordination|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io)$/;

/** A Secret's body should reach no webhook that can do without it, and a Pod's writes are too many and too urgent. */
export function isNeverStripped(kind: KindKey): boolean {
  return kind === 'Secret' || kind === 'Pod';
}

/** A kind's own policies beat patterns, and a later file beats an earlier one, key by key. */
export function settingsFor(policies: PolicySet, kind: KindKey): KindSettings {
  if (isNeverStripped(kind)) return { ...DEFAULTS, mode: 'off' };
  const applicable = policies.forKind(kind).toSorted((a, b) => precision(a) - precision(b));
  return Object.assign({ ...DEFAULTS }, ...applicable.map((policy) => policy.sections.managedFields));
}

/** The kinds and patterns whose objects may be stripped, counting those that were before their mode changed. */
export function strippedKinds(policies: PolicySet): GroupKind[] {
  const chosen = policies.all.filter(
    (policy) => policy.sections.managedFields || !(isPattern(policy) || BUILT_IN_GROUP.test(policy.group)),
  );
  const distinct = new Map(chosen.map(({ group, kind }) => [kindKey({ group, kind }), { group, kind }]));
  return [...distinct.values()].filter((kind) => !isNeverStripped(kindKey(kind)));
}

/** Throws an InputError for a policy that asks for what is never done. */
export function refuseNeverStripped(policies: PolicySet): void {
  for (const policy of policies.all) {
    if (!policy.sections.managedFields || !isNeverStripped(kindKey(policy))) continue;
    policy.fail('x-kubevet.managedFields', 'Secrets and Pods are never stripped; remove this section');
  }
}

function precision({ group, kind }: Policy): number {
  return (kind === '*' ? 0 : 3) + (group === '*' ? 0 : 1) + (group.startsWith('*') ? 0 : 1);
}
