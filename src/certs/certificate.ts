import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';

const CERTIFICATE_BLOCK = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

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

/** The certificates in a PEM text. Whatever else it holds, such as a key, is left behind. */
export function certificatesIn(pem: string): X509Certificate[] {
  return (pem.match(CERTIFICATE_BLOCK) ?? []).map((block) => new X509Certificate(block));
}

/** Throws unless the three belong together, which they do not while their files are half replaced. */
export function assertUsable({ cert, key, ca }: Certificate): void {
  const chain = certificatesIn(cert);
  if (!chain[0]) throw new Error('tls.crt holds no PEM certificate');
  if (!chain[0].checkPrivateKey(createPrivateKey(key))) throw new Error('the key does not belong to the certificate');
  const vouchesForChain = (trusted: X509Certificate): boolean =>
    chain.some((link) => link.raw.equals(trusted.raw) || link.verify(trusted.publicKey));
  if (!certificatesIn(ca).some(vouchesForChain)) throw new Error('no certificate in ca.crt signed tls.crt');
}
