import type { Stage } from './review-request.ts';

export const STAGES: readonly Stage[] = ['validate', 'mutate', 'guard'];

/** The paths that answer only to a caller who knows their token: the three webhooks, and the one replicas ask. */
export type GuardedPath = Stage | 'peers';

/** Each path has its own, since the guard's URL is shown to writers while the webhook is down. */
export type PathTokens = Readonly<Record<GuardedPath, string>>;
