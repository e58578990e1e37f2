import type { KindKey } from '../model/kind.ts';
import { namespaceOf } from '../model/kube-object.ts';
import type { ReviewRequest } from '../model/review-request.ts';
import type { Surroundings } from './check.ts';

/**
 * Whether a message may name a kind's objects in a namespace. A background audit has no requester: whoever can read the
 * object's namespace reads its Events, so they name nothing from another.
 */
export async function canSee(
  { object, admission }: ReviewRequest,
  { access }: Surroundings,
  target: { kind: KindKey; namespace: string },
): Promise<boolean> {
  const isBeside = target.namespace !== '' && target.namespace === namespaceOf(object);
  if (!access || (isBeside && target.kind !== 'Secret')) return true;
  return admission !== undefined && access.canList(admission.user, target, admission.deadline);
}
