import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { TLSSocket } from 'node:tls';
import type { GuardedPath, PathTokens } from '../model/path-tokens.ts';
import { HttpError } from './http-error.ts';

export interface Credentials {
  /** Absent when the paths are open. */
  tokens?: (() => PathTokens) | undefined;
  /** Whether a review must come with a client certificate that the TLS layer verified. */
  clientCertificate?: boolean | undefined;
}

/** Throws a 401 unless the caller may use the path. It runs before any of the body is read. */
export function authenticate(
  request: IncomingMessage,
  given: { path: GuardedPath; token: string | undefined },
  { tokens, clientCertificate }: Credentials,
): void {
  if (tokens && !isSame(given.token ?? '', tokens()[given.path])) {
    throw new HttpError(401, 'this path needs its token, which only the webhook configuration holds');
  }
  if (clientCertificate && given.path !== 'peers' && !(request.socket as TLSSocket).authorized) {
    throw new HttpError(401, 'this path needs a client certificate signed by --client-ca');
  }
}

function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
