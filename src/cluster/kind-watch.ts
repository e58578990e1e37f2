import { formatSelector } from '../model/label-selector.ts';
import { messageOf } from '../model/text.ts';
import type { Logger } from '../telemetry/logger.ts';
import type { ApiClient } from './api-client.ts';
import type { ApiResource } from './discovery.ts';
import { ListWatch } from './list-watch.ts';
import { reasonFor } from './read-view.ts';
import type { WatchedView } from './watched-view.ts';

export interface KindWatchOptions {
  api: ApiClient;
  logger: Logger;
  stallMs?: number | undefined;
}

/** One list and watch that feeds every view of a kind. It starts when it is made. */
export class KindWatch {
  readonly resource: ApiResource;
  readonly views: readonly WatchedView[];
  /** Whether the first list has ended, well or badly. */
  settled = false;
  currentAt = Date.now();
  readonly #stopping = new AbortController();
  #failure: string | undefined;

  constructor(resource: ApiResource, views: readonly WatchedView[], { api, logger, stallMs }: KindWatchOptions) {
    this.resource = resource;
    this.views = views;
    const selectors = new Set(views.map(({ view }) => formatSelector(view.selector ?? [])));
    const options = {
      signal: this.#stopping.signal,
      stallMs,
      metadataOnly: !views.some(({ view }) => view.needsBody),
      labelSelector: selectors.size === 1 ? [...selectors][0] : undefined,
    };
    const each = (act: (view: WatchedView) => void): void => views.forEach(act);
    void new ListWatch(api, resource, options, {
      listing: () => each((view) => view.beginList()),
      changed: (object) => each((view) => view.set(object)),
      removed: (object) => each((view) => view.remove(object)),
      listed: () => {
        each((view) => view.endList());
        this.settled = true;
      },
      current: () => {
        this.currentAt = Date.now();
        this.#failure = undefined;
      },
      failed: (error) => {
        const reason = reasonFor(error);
        each((view) => view.fail(reason));
        this.settled = true;
        if (reason !== this.#failure) logger.warn({ kind: resource.key, error: messageOf(error) }, 'cannot watch');
        this.#failure = reason;
      },
    }).run();
  }

  /** Whether this watch already feeds all of these views and no others, from this version of the kind. */
  feeds(resource: ApiResource, views: readonly WatchedView[]): boolean {
    const sameViews = views.length === this.views.length && views.every((view) => this.views.includes(view));
    return sameViews && resource.apiVersion === this.resource.apiVersion;
  }

  stop(): void {
    this.#stopping.abort();
  }
}
