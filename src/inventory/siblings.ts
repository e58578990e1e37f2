import type { Deadline } from '../model/review-request.ts';
import type { Entry } from './view.ts';

/** What each user dry-ran a moment ago. A real apply would have stored it, so it counts for that user's dry runs. */
export interface Siblings {
  remember(user: string, viewId: string, entry: Entry): void;
  /** What this replica remembers. */
  recall(user: string, viewId: string): Entry[];
  /** What the other replicas remember, or undefined when one of them could not be asked. Absent on a lone replica. */
  askPeers?(user: string, viewId: string, deadline: Deadline): Promise<Entry[] | undefined>;
}
