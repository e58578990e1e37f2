import { generateKeyPair, randomBytes } from 'node:crypto';
import { isIP } from 'node:net';
import { promisify } from 'node:util';
import forge from 'node-forge';
import type { Certificate } from './certificate.ts';

const DAY_MS = 86_400_000;
const CLOCK_SKEW_MS = 3_600_000;
const DNS_NAME = 2;
const IP_ADDRESS = 7;

export interface CertificateRequest {
  hosts: readonly string[];
  days: number;
  now: number;
}

/** A new CA and one certificate signed by it. The CA's key is then dropped, so it can never sign anything else. */
export async function issueCertificate({ hosts, days, now }: CertificateRequest): Promise<Certificate> {
  const [caKey, key] = await Promise.all([newKey(), newKey()]);
  const issuer = [{ name: 'commonName', value: `kubevet CA ${randomBytes(4).toString('hex')}` }];
  const sign = (subjectKey: string, subject: forge.pki.CertificateField[], extensions: object[]): string => {
    const certificate = forge.pki.createCertificate();
    const { n, e } = forge.pki.privateKeyFromPem(subjectKey);
    certificate.publicKey = forge.pki.setRsaPublicKey(n, e);
    // The leading byte keeps the serial positive, which Go insists on.
    certificate.serialNumber = `01${randomBytes(16).toString('hex')}`;
    certificate.validity.notBefore = new Date(now - CLOCK_SKEW_MS);
    certificate.validity.notAfter = new Date(now + days * DAY_MS);
    certificate.setSubject(subject);
    certificate.setIssuer(issuer);
    certificate.setExtensions(extensions);
    certificate.sign(forge.pki.privateKeyFromPem(caKey), forge.md.sha256.create());
    return forge.pki.certificateToPem(certificate).replaceAll('\r', '');
  };
  const altNames = hosts.map((host) => (isIP(host) ? { type: IP_ADDRESS, ip: host } : { type: DNS_NAME, value: host }));
  return {
    key,
    ca: sign(caKey, issuer, [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
      { name: 'subjectKeyIdentifier' },
    ]),
    cert: sign(
      key,
      [{ name: 'commonName', value: 'kubevet' }],
      [
        { name: 'keyUsage', digitalSignature: true, keyEncipherment: true, critical: true },
        { name: 'extKeyUsage', serverAuth: true },
        { name: 'subjectAltName', altNames },
      ],
    ),
  };
}

/** node:crypto does this off the main thread, where node-forge would hold up reviews. */
async function newKey(): Promise<string> {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  return privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}
