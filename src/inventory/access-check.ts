import type { KindKey } from '../model/kind.ts';
import type { Deadline, UserInfo } from '../model/review-request.ts';

export interface AccessCheck {
  /** Whether the user may list a kind in a namespace, or cluster-wide for `''`. False when that cannot be learnt. */
  canList(user: UserInfo, target: { kind: KindKey; namespace: string }, deadline: Deadline): Promise<boolean>;
}
