import { json } from 'node:stream/consumers';
import { type GroupKind, type KindKey, kindKey, matchesKind, splitKindKey } from '../model/kind.ts';
import { type ApiClient, hasStatus } from './api-client.ts';

const AGGREGATED = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';

/** A kind that the API server serves, at its preferred version. */
export interface ApiResource extends GroupKind {
  key: KindKey;
  apiVersion: string;
  resource: string;
  namespaced: boolean;
  verbs: readonly string[];
  /** Its plural, singular and short names, as kubectl accepts them. */
  names: readonly string[];
}

interface DiscoveredGroup {
  metadata: { name?: string };
  versions?: {
    version: string;
    resources?: {
      resource: string;
      singularResource?: string;
      shortNames?: string[];
      scope: string;
      verbs: string[];
      responseKind?: { kind: string };
    }[];
  }[];
}

/** The kinds that a cluster serves. It reads names alone, never a CRD, and an unchanged answer costs a 304. */
export class Discovery {
  readonly #api: ApiClient;
  readonly #documents = new Map<string, { etag: string | undefined; resources: ApiResource[] }>();
  #byKind = new Map<KindKey, ApiResource>();
  #version = 0;

  constructor(api: ApiClient) {
    this.#api = api;
  }

  /** Grows whenever the answer changes. It is 0 until the first refresh succeeds. */
  get version(): number {
    return this.#version;
  }

  async refresh(signal?: AbortSignal): Promise<void> {
    await Promise.all(['/api', '/apis'].map((path) => this.#load(path, signal)));
  }

  resources(): ApiResource[] {
    return [...this.#byKind.values()];
  }

  find(kind: KindKey): ApiResource | undefined {
    return this.#byKind.get(kind);
  }

  /** Whether any kind fits a kind key or a pattern. */
  serves(pattern: KindKey): boolean {
    if (!pattern.includes('*')) return this.#byKind.has(pattern);
    const wanted = splitKindKey(pattern);
    return this.resources().some((resource) => matchesKind(wanted, resource));
  }

  async #load(path: string, signal: AbortSignal | undefined): Promise<void> {
    try {
      const ifNoneMatch = this.#documents.get(path)?.etag;
      const response = await this.#api.open({ path, accept: AGGREGATED, ifNoneMatch, signal });
      const { items } = (await json(response)) as { items: DiscoveredGroup[] };
      this.#documents.set(path, { etag: response.headers.etag, resources: items.flatMap(resourcesOf) });
    } catch (error) {
      if (hasStatus(error, 304)) return;
      throw error;
    }
    if (this.#documents.size < 2) return;
    const all = [...this.#documents.values()].flatMap(({ resources }) => resources);
    // Versions come in order of preference, and a Map keeps the last of a key.
    this.#byKind = new Map(all.reverse().map((resource) => [resource.key, resource]));
    this.#version++;
  }
}

function resourcesOf({ metadata: { name: group = '' }, versions = [] }: DiscoveredGroup): ApiResource[] {
  return versions.flatMap(({ version, resources = [] }) =>
    resources.flatMap(({ resource, singularResource = resource, shortNames = [], scope, verbs, responseKind }) => {
      const kind = responseKind?.kind;
      if (!kind) return [];
      const apiVersion = group ? `${group}/${version}` : version;
      const names = [resource, singularResource, ...shortNames];
      const key = kindKey({ group, kind });
      return [{ key, group, kind, apiVersion, resource, namespaced: scope === 'Namespaced', verbs, names }];
    }),
  );
}
