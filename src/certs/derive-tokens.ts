import { createHmac } from 'node:crypto';
import type { GuardedPath, PathTokens } from '../model/path-tokens.ts';

/** Replicas that share a random secret agree on the tokens, and no token reveals another. */
export function deriveTokens(secret: string): PathTokens {
  const token = (path: GuardedPath): string => createHmac('sha256', secret).update(path).digest('hex').slice(0, 32);
  return { validate: token('validate'), mutate: token('mutate'), guard: token('guard'), peers: token('peers') };
}
