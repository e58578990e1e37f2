import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';
import {
  assertUsable,
  type Certificate,
  type CertificateSource,
  certificatesIn,
  covers,
  OVERLAP_MS,
} from './certificate.ts';

const FILES = { cert: 'tls.crt', key: 'tls.key', ca: 'ca.crt' } as const;
/** Nothing renews these, so they get the longest life that every TLS client accepts. */
const DAYS = 820;

/** Writes tls.crt, tls.key and ca.crt. It returns false, and writes nothing, when any of them is there. */
export async function issueIntoFolder(folder: string, hosts: readonly string[]): Promise<boolean> {
  if (Object.values(FILES).some((name) => existsSync(join(folder, name)))) return false;
  const { issueCertificate } = await import('./issue-certificate.ts');
  const { cert, key, ca } = await issueCertificate({ hosts, days: DAYS, now: Date.now() });
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, FILES.key), key, { flag: 'wx', mode: 0o600 });
    await writeFile(join(folder, FILES.cert), cert, { flag: 'wx' });
    await writeFile(join(folder, FILES.ca), ca, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`cannot write a certificate to ${folder}: ${messageOf(error)}`);
  }
  return true;
}

/** Files that someone else may replace at any time: cert-manager, or a person. */
export class FolderSource implements CertificateSource {
  readonly #folder: string;
  readonly #host: string | undefined;
  readonly #now: () => number;
  #current: Certificate | undefined;
  #replaced: { certificate: Certificate; until: number } | undefined;

  /** `host` is a name that the certificate must carry. */
  constructor(folder: string, { host, now = Date.now }: { host?: string | undefined; now?: () => number } = {}) {
    this.#host = host;
    this.#folder = folder;
    this.#now = now;
  }

  async load(): Promise<readonly [Certificate, ...Certificate[]]> {
    const read = await this.#read();
    if (this.#current && this.#current.ca !== read.ca) {
      this.#replaced = { certificate: this.#current, until: this.#now() + OVERLAP_MS };
    }
    this.#current = read;
    return this.#replaced && this.#now() < this.#replaced.until ? [read, this.#replaced.certificate] : [read];
  }

  async #read(): Promise<Certificate> {
    const read = (name: string): Promise<string> => readFile(join(this.#folder, name), 'utf8');
    try {
      const [cert, key] = await Promise.all([read(FILES.cert), read(FILES.key)]);
      const ca = existsSync(join(this.#folder, FILES.ca)) ? (await read(FILES.ca)).trim() : '';
      // Without a CA the API server is told to trust the certificate itself.
      const certificate = { cert, key, ca: certificatesIn(ca || cert).join('') };
      assertUsable(certificate);
      if (this.#host && !covers(certificate, this.#host)) throw new Error(`it is not valid for ${this.#host}`);
      return certificate;
    } catch (error) {
      throw new InputError(`cannot use the certificate in ${this.#folder}: ${messageOf(error)}`);
    }
  }
}
