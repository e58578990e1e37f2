import { randomBytes } from 'node:crypto';
import { assertUsable, type Certificate } from '../certs/certificate.ts';
import type { StoredCertificates } from '../certs/rotation.ts';
import { InputError } from '../model/input-error.ts';
import type { ObjectMeta } from '../model/kube-object.ts';
import { type ApiClient, hasStatus } from './api-client.ts';
import { apiPath } from './api-path.ts';

const SECRETS = { apiVersion: 'v1', kind: 'Secret', resource: 'secrets' };
const FORMAT = '1';
const ROTATE_ANNOTATION = 'kubevet.dev/rotate';

interface Secret {
  metadata: ObjectMeta;
  data?: Record<string, string | undefined>;
}

export interface SharedState {
  /** What the path tokens are derived from. */
  seed: string;
  certificates: StoredCertificates;
}

export type Revise = (stored: StoredCertificates, rotationRequested: boolean) => Promise<StoredCertificates>;

/** What the replicas agree on. The first write wins, and the others read it. */
export class SharedSecret {
  readonly #api: ApiClient;
  readonly #name: { namespace: string; name: string };
  #last: SharedState | undefined;

  constructor(api: ApiClient, name: { namespace: string; name: string }) {
    this.#api = api;
    this.#name = name;
  }

  /** Reads the Secret, and stores whatever `revise` changes. */
  async sync(revise: Revise): Promise<SharedState> {
    for (let attempt = 1; ; attempt++) {
      try {
        this.#last = await this.#syncOnce(revise);
        return this.#last;
      } catch (error) {
        if (!hasStatus(error, 409) || attempt === 5) throw error;
      }
    }
  }

  async #syncOnce(revise: Revise): Promise<SharedState> {
    const { namespace, name } = this.#name;
    const path = apiPath(SECRETS, namespace, name);
    const secret = await this.#api.find<Secret>({ path });
    const stored = secret && this.#decode(secret);
    // An emptied Secret gets back what is in use, so that no token or CA changes under the API server.
    const state = stored ?? this.#last ?? { seed: randomBytes(32).toString('hex'), certificates: {} };
    const { [ROTATE_ANNOTATION]: requested, ...others } = secret?.metadata.annotations ?? {};
    const certificates = await revise(state.certificates, requested !== undefined);
    if (stored?.certificates === certificates) return stored;
    const next = { seed: state.seed, certificates };
    const rotated = certificates.current !== state.certificates.current;
    const metadata = { ...secret?.metadata, name, ...(rotated && { annotations: others }) };
    const body = { ...secret, metadata, data: encode(next) };
    await this.#api.json(
      secret ? { method: 'PUT', path, body } : { method: 'POST', path: apiPath(SECRETS, namespace), body },
    );
    return next;
  }

  #decode({ data = {} }: Secret): SharedState | undefined {
    if (Object.keys(data).length === 0) return undefined;
    const read = (key: string): string => Buffer.from(data[key] ?? '', 'base64').toString();
    if (read('format') !== FORMAT || !read('seed')) {
      throw new InputError(
        `Secret ${this.#name.name} holds data that is not kubevet's format ${FORMAT}; it was left alone`,
      );
    }
    const certificate = (prefix: string): Certificate | undefined => {
      const found = { cert: read(`${prefix}tls.crt`), key: read(`${prefix}tls.key`), ca: read(`${prefix}ca.crt`) };
      if (!found.cert) return undefined;
      assertUsable(found);
      return found;
    };
    const rotatedAt = Date.parse(read('rotated-at')) || undefined;
    return {
      seed: read('seed'),
      certificates: { current: certificate(''), previous: certificate('previous-'), rotatedAt },
    };
  }
}

function encode({ seed, certificates: { current, previous, rotatedAt } }: SharedState): Record<string, string> {
  const fields = {
    format: FORMAT,
    seed,
    'tls.crt': current?.cert,
    'tls.key': current?.key,
    'ca.crt': current?.ca,
    'previous-tls.crt': previous?.cert,
    'previous-tls.key': previous?.key,
    'previous-ca.crt': previous?.ca,
    'rotated-at': rotatedAt === undefined ? undefined : new Date(rotatedAt).toISOString(),
  };
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) => (value ? [[key, Buffer.from(value).toString('base64')]] : [])),
  );
}
