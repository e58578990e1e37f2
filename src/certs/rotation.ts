import { type Certificate, covers, OVERLAP_MS, validityOf } from './certificate.ts';

const DAYS = 365;

export interface StoredCertificates {
  current?: Certificate | undefined;
  previous?: Certificate | undefined;
  /** When `current` replaced `previous`. */
  rotatedAt?: number | undefined;
}

export interface RotationFacts {
  hosts: readonly string[];
  now: number;
  /** Only the Lease holder replaces a certificate that still works. */
  leading: boolean;
  /** An administrator asked for a new certificate. */
  requested: boolean;
  isTrusted(ca: string): Promise<boolean>;
}

/** What should be stored next. It is the same object when nothing is due. */
export async function rotate(stored: StoredCertificates, facts: RotationFacts): Promise<StoredCertificates> {
  const { current, previous, rotatedAt = 0 } = stored;
  const { hosts, now } = facts;
  if (!current || validityOf(current).to <= now) return { current: await issue(facts) };
  if (!facts.leading) return stored;
  // Until the new CA is published, replicas still serve the previous certificate, so it must not be dropped.
  if (previous && !(await facts.isTrusted(current.ca))) return stored;
  const { from, to } = validityOf(current);
  const due = now > from + ((to - from) * 2) / 3 || !hosts.every((host) => covers(current, host));
  if (!previous && (due || facts.requested)) return { current: await issue(facts), previous: current, rotatedAt: now };
  return previous && now > rotatedAt + OVERLAP_MS ? { current } : stored;
}

async function issue({ hosts, now }: RotationFacts): Promise<Certificate> {
  const { issueCertificate } = await import('./issue-certificate.ts');
  return issueCertificate({ hosts, days: DAYS, now });
}
