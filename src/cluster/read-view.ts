import type { Snapshot } from '../inventory/inventory.ts';
import { answers, LabelIndex, type Query } from '../inventory/label-index.ts';
import { entryOf, type View } from '../inventory/view.ts';
import { formatSelector } from '../model/label-selector.ts';
import { excerpt, messageOf } from '../model/text.ts';
import { type ApiClient, hasStatus } from './api-client.ts';
import type { ApiResource } from './discovery.ts';
import { listPages } from './list-pages.ts';

/** Up to this many namespaces are listed one by one. More are listed as a whole and filtered. */
const MAX_SEPARATE_LISTS = 4;

export interface ViewRead<Data> {
  view: View<Data>;
  resource: ApiResource;
  query?: Query<Data>;
  /** Stops after the page that reaches this many entries. */
  enough?: number;
  signal?: AbortSignal;
}

/** Lists the part of a view that answers a query, straight from the API server. */
export async function readView<Data>(api: ApiClient, read: ViewRead<Data>): Promise<Snapshot<Data>> {
  const { view, query = { selector: [] }, enough = Infinity } = read;
  const index = new LabelIndex<Data>();
  try {
    for await (const { items } of pagesFor(api, read, query)) {
      for (const entry of items.map((object) => entryOf(view, object))) {
        if (entry && answers(query, entry)) index.set(entry);
      }
      if (index.size >= enough) break;
    }
    return { state: 'known', index };
  } catch (error) {
    return hasStatus(error, 404) ? { state: 'known', index } : { state: 'unknown', reason: reasonFor(error) };
  }
}

async function* pagesFor<Data>(
  api: ApiClient,
  { view, resource, signal }: ViewRead<Data>,
  { namespaces, selector }: Query<Data>,
): ReturnType<typeof listPages> {
  const labelSelector = formatSelector([...(view.selector ?? []), ...(view.ownLabels ? selector : [])]);
  const separately = resource.namespaced && namespaces && namespaces.length <= MAX_SEPARATE_LISTS;
  for (const namespace of separately ? namespaces : [undefined]) {
    yield* listPages(api, resource, { namespace, labelSelector, metadataOnly: !view.needsBody, signal });
  }
}

/** Short enough for a warning, and free of the addresses and account names in the error itself. */
export function reasonFor(error: unknown): string {
  if (hasStatus(error, 401, 403)) return 'the list is forbidden';
  if (hasStatus(error, 429)) return 'the API server is overloaded';
  const { name, code } = error as NodeJS.ErrnoException;
  if (name === 'AbortError' || name === 'TimeoutError') return 'the API server did not answer in time';
  return code ? `the API server is unreachable (${code})` : excerpt(messageOf(error));
}
