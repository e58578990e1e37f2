import {
  isNeverStripped,
  type KindSettings,
  settingsFor,
  strippedKinds,
} from '../checks/managed-fields/kind-settings.ts';
import { type KindShape, requiredShape } from '../checks/managed-fields/list-keys.ts';
import { looksStripped, rebuildList, transitionOf } from '../checks/managed-fields/rebuild.ts';
import { entriesOf, isRestored, isStripped, STAMP } from '../checks/managed-fields/stamp.ts';
import { type GroupKind, matchesKind } from '../model/kind.ts';
import { type KubeObject, nameOf, namespaceOf } from '../model/kube-object.ts';
import type { PolicySet } from '../policy/policy-set.ts';
import { type ApiClient, hasStatus } from './api-client.ts';
import { apiPath } from './api-path.ts';
import type { ApiResource } from './discovery.ts';
import { listPages } from './list-pages.ts';
import { OpenApiListKeys } from './openapi-list-keys.ts';

const MAX_ATTEMPTS = 20;
const SCHEMA_TIMEOUT_MS = 30_000;

/** A stripped object. */
export interface Candidate {
  resource: ApiResource;
  namespace: string;
  name: string;
}

/** `untracked`: the list was not stored, as happens to an object that is too large for one. */
export type Restoration = 'restored' | 'untracked' | 'not-stripped';

/** Rebuilds lists as the guard does, but by itself, so it works when the webhook is down or gone. */
export class Restorer {
  readonly #api: ApiClient;
  readonly #policies: PolicySet;
  readonly #strippedKinds: readonly GroupKind[];
  readonly #listKeys: OpenApiListKeys;

  constructor(api: ApiClient, policies: PolicySet) {
    this.#api = api;
    this.#policies = policies;
    this.#strippedKinds = strippedKinds(policies);
    this.#listKeys = new OpenApiListKeys(api);
  }

  /** Not only the kinds that today's policies strip, since a stripped object outlives its policy. */
  kindsToSearch(served: readonly ApiResource[]): ApiResource[] {
    return served
      .filter(({ key, verbs }) => !isNeverStripped(key) && verbs.includes('list') && verbs.includes('patch'))
      .filter((resource) => resource.kind !== 'Event' || this.isStrippedKind(resource))
      .sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  isStrippedKind(kind: GroupKind): boolean {
    return this.#strippedKinds.some((pattern) => matchesKind(pattern, kind));
  }

  /** Reads metadata alone, a page at a time, and keeps only names. */
  async search(resource: ApiResource): Promise<Candidate[]> {
    const mayLoseStamp = this.#settingsOf(resource) !== undefined;
    const found: Candidate[] = [];
    const untracked: Candidate[] = [];
    for await (const { items } of listPages(this.#api, resource, { metadataOnly: true })) {
      for (const item of items) {
        const candidate = { resource, namespace: namespaceOf(item), name: nameOf(item) };
        if (isStripped(item)) found.push(candidate);
        else if (mayLoseStamp && entriesOf(item).length === 0) untracked.push(candidate);
      }
    }
    // One whose stamp was dropped while kubevet was down shows only by its size.
    for (const { namespace, name } of untracked) {
      const object = await this.#api.find<KubeObject>({ path: apiPath(resource, namespace, name) });
      if (object && (await this.#patchFor(object, resource))) found.push({ resource, namespace, name });
    }
    return found;
  }

  /** The write names the version that the list was built from, so it never undoes another's. */
  async restore(candidate: Candidate, dryRun: boolean, attempts = MAX_ATTEMPTS): Promise<Restoration> {
    const { resource, namespace, name } = candidate;
    const path = apiPath(resource, namespace, name);
    try {
      const object = await this.#api.json<KubeObject>({ path });
      const body = await this.#patchFor(object, resource);
      if (!body) return 'not-stripped';
      const query = { fieldManager: 'kubevet', dryRun: dryRun ? 'All' : undefined };
      const contentType = 'application/merge-patch+json';
      const stored = await this.#api.json<KubeObject>({ method: 'PATCH', path, query, body, contentType });
      return isRestored(stored) ? 'restored' : 'untracked';
    } catch (error) {
      if (hasStatus(error, 404)) return 'not-stripped';
      if (hasStatus(error, 409) && attempts > 1) return this.restore(candidate, dryRun, attempts - 1);
      throw error;
    }
  }

  async #patchFor(object: KubeObject, resource: ApiResource): Promise<object | undefined> {
    const stamped = isStripped(object);
    if (!stamped && entriesOf(object).length > 0) return undefined;
    const unchanged = transitionOf(object, object, await this.#shapeOf(resource));
    const limit = this.#settingsOf(resource)?.maxBytes ?? Number.POSITIVE_INFINITY;
    if (!stamped && !looksStripped(unchanged.before, limit)) return undefined;
    const { resourceVersion } = object.metadata;
    const managedFields = rebuildList(unchanged, Date.now());
    return { metadata: { resourceVersion, managedFields, annotations: stamped ? { [STAMP]: null } : undefined } };
  }

  #shapeOf({ apiVersion, kind }: ApiResource): Promise<KindShape> {
    return requiredShape(this.#listKeys, { apiVersion, kind }, { signal: AbortSignal.timeout(SCHEMA_TIMEOUT_MS) });
  }

  /** Undefined for a kind in which an object without a list or a stamp is none of kubevet's business. */
  #settingsOf(resource: ApiResource): KindSettings | undefined {
    const settings = settingsFor(this.#policies, resource.key);
    return this.isStrippedKind(resource) && settings.mode !== 'unconditional' ? settings : undefined;
  }
}
