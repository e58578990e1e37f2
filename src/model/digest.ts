import { createHash } from 'node:crypto';

/** The same on every replica for the same value. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}
