import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';

/** A serving certificate, its key and what signed it, all as PEM. */
export interface Certificate {
  cert: string;
  key: string;
  ca: string;
}

/** Gives the newest certificate first and, while its CA may not be trusted everywhere, the one before it. */
export interface CertificateSource {
  load(): Promise<readonly [Certificate, ...Certificate[]]>;
}

/** How long a replaced certificate stays on offer and in the CA bundle. */
export const OVERLAP_MS = 10 * 60_000;

// node-forge cannot read ECDSA certificates, so all reading goes through node:crypto.
export function validityOf({ cert }: Certificate): { from: number; to: number } {
  const { validFrom, validTo } = new X509Certificate(cert);
  return { from: Date.parse(validFrom), to: Date.parse(validTo) };
}

export function covers({ cert }: Certificate, host: string): boolean {
  const parsed = new X509Certificate(cert);
  return (isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host, { subject: 'never' })) !== undefined;
}

/** Throws unless the three parse and the key is the certificate's. */
export function assertUsable({ cert, key, ca }: Certificate): void {
  new X509Certificate(ca);
  if (!new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) {
    throw new Error('the key does not belong to the certificate');
  }
}
