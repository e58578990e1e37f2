import type { Deadline } from '../../model/review-request.ts';

/** How the API server tells the items of each list in a kind apart. */
export interface ListKeys {
  forKind(apiVersion: string, kind: string, deadline: Deadline): Promise<unknown>;
}
