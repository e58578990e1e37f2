import { type Certificate, type CertificateSource, validityOf } from './certificate.ts';

/** Chooses the certificate to serve. One from a new CA waits until the API server has been told to trust that CA. */
export class CertificateKeeper {
  readonly #source: CertificateSource;
  readonly #isTrusted: (ca: string) => Promise<boolean>;
  #serving: Certificate | undefined;
  #bundle = '';
  #seenTrusted: string | undefined;

  constructor(source: CertificateSource, isTrusted: (ca: string) => Promise<boolean>) {
    this.#source = source;
    this.#isTrusted = isTrusted;
  }

  /** Every CA that a replica may be serving under. */
  get bundle(): string {
    return this.#bundle;
  }

  get expiresAt(): number {
    return this.#serving ? validityOf(this.#serving).to : 0;
  }

  /** Resolves to the certificate to serve, which is the same object until it changes. A failure changes nothing. */
  async refresh(): Promise<Certificate> {
    const offered = await this.#source.load();
    this.#bundle = [...new Set(offered.map(({ ca }) => `${ca.trim()}\n`))].join('');
    const [newest, previous] = offered;
    const chosen = !previous || (await this.#mayServe(newest, previous)) ? newest : previous;
    if (this.#serving?.cert !== chosen.cert) this.#serving = chosen;
    return this.#serving;
  }

  async #mayServe(newest: Certificate, previous: Certificate): Promise<boolean> {
    if (this.#serving?.ca === newest.ca || validityOf(previous).to <= Date.now()) return true;
    // Seeing it trusted twice gives every API server one interval to catch up.
    const seenBefore = !this.#serving || this.#seenTrusted === newest.ca;
    this.#seenTrusted = (await this.#isTrusted(newest.ca)) ? newest.ca : undefined;
    return seenBefore && this.#seenTrusted !== undefined;
  }
}
