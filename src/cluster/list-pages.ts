import { text } from 'node:stream/consumers';
import type { KubeObject } from '../model/kube-object.ts';
import type { ApiClient } from './api-client.ts';
import { type Addressable, apiPath } from './api-path.ts';

const FIRST_PAGE_ITEMS = 25;
const MAX_PAGE_ITEMS = 500;
/** A larger page outlives the young generation while it is worked through, and is then garbage that lingers. */
const PAGE_BYTES = 2 ** 17;
const PAGE_TIMEOUT_MS = 60_000;

export interface ListOptions {
  /** All namespaces when absent. */
  namespace?: string | undefined;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  metadataOnly?: boolean;
  signal?: AbortSignal | undefined;
}

export interface Page {
  /** Each with its own `apiVersion` and `kind`, which the API server leaves out of lists. */
  items: KubeObject[];
  resourceVersion: string;
}

interface List {
  metadata: { resourceVersion: string; continue?: string };
  items: KubeObject[] | null;
}

export function metadataAs(kind: 'PartialObjectMetadata' | 'PartialObjectMetadataList'): string {
  return `application/json;as=${kind};g=meta.k8s.io;v=v1`;
}

/** A consistent list, in pages sized to about 128 KiB by what the last one weighed. */
export async function* listPages(
  api: ApiClient,
  resource: Addressable,
  options: ListOptions = {},
): AsyncGenerator<Page> {
  const { namespace, labelSelector, fieldSelector, metadataOnly } = options;
  let limit = FIRST_PAGE_ITEMS;
  let token: string | undefined;
  do {
    const response = await api.open({
      path: apiPath(resource, namespace),
      query: { limit, continue: token, labelSelector: labelSelector || undefined, fieldSelector },
      accept: metadataOnly ? metadataAs('PartialObjectMetadataList') : undefined,
      signal: options.signal,
      idleTimeoutMs: PAGE_TIMEOUT_MS,
    });
    const body = await text(response);
    const list = JSON.parse(body) as List;
    const items = list.items ?? [];
    for (const item of items) Object.assign(item, { apiVersion: resource.apiVersion, kind: resource.kind });
    if (items.length > 0) limit = Math.min(MAX_PAGE_ITEMS, Math.ceil((items.length * PAGE_BYTES) / body.length));
    token = list.metadata.continue;
    yield { items, resourceVersion: list.metadata.resourceVersion };
  } while (token);
}
