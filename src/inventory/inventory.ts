import type { Deadline } from '../model/review-request.ts';
import type { Query, ReadonlyIndex } from './label-index.ts';
import type { View } from './view.ts';

export type Snapshot<Data = unknown> =
  /** A kind that is not installed is known, and empty. */
  | { readonly state: 'known'; readonly index: ReadonlyIndex<Data> }
  /** Not synced, forbidden or timed out. Unknown is not empty, so nothing may be denied on it. */
  | { readonly state: 'unknown'; readonly reason: string }
  /** Access that the user has not granted, which is how Secrets start. Checks stay silent about it. */
  | { readonly state: 'off' };

/** Neither method rejects: a failure is an unknown snapshot. */
export interface Inventory {
  /** What is known now. A cache may be behind the cluster. */
  read<Data>(view: View<Data>): Promise<Snapshot<Data>>;
  /**
   * Asks the source itself, to confirm a miss. The snapshot holds what matches `query`, or many such entries, and need
   * hold nothing else. Absent where `read` is never behind.
   */
  confirm?<Data>(view: View<Data>, query: Query<Data>, deadline: Deadline): Promise<Snapshot<Data>>;
}
