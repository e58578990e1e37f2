import type { KindKey } from '../model/kind.ts';
import { type KubeObject, type Labels, nameOf, namespaceOf } from '../model/kube-object.ts';
import { matches, type Selector } from '../model/label-selector.ts';

/** All that an inventory keeps of one object. */
export interface Entry<Data = unknown> {
  /** The empty string for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
  readonly labels: Labels;
  readonly data: Data;
}

/** One way of indexing a kind. A check declares views, and an inventory keeps nothing but their entries. */
export interface View<Data = unknown> {
  /** Equal ids promise equal projections, so an index outlives a policy reload and replicas can name it. */
  readonly id: string;
  readonly kind: KindKey;
  /** False when `project` reads `metadata` alone, so that the rest never crosses the network. */
  readonly needsBody: boolean;
  /** True when entries carry the object's own labels, so that the API server can answer a query's selector. */
  readonly ownLabels: boolean;
  /** Only objects whose own labels match are in the view. */
  readonly selector?: Selector;
  /** What to index the object by and what to keep, as plain JSON. Undefined leaves it out. It never throws. */
  project(object: KubeObject): { labels: Labels; data: Data } | undefined;
}

/** A view, and the kinds whose review reads it. It is kept only while one of those is installed. */
export interface Need {
  view: View;
  /** Kind keys, or patterns such as `*.*.cnrm.cloud.google.com`: see `splitKindKey` and `matchesKind`. */
  neededBy: readonly KindKey[];
  /** No write reads it, so only the replica that audits keeps it. */
  atRestOnly?: boolean;
}

const NO_LABELS: Labels = Object.freeze({});

export function labelsOf(object: KubeObject): Labels {
  return object.metadata.labels ?? NO_LABELS;
}

/** Names and labels, and nothing else. */
export function metadataView(kind: KindKey): View<undefined> {
  return {
    id: kind,
    kind,
    needsBody: false,
    ownLabels: true,
    project: (object) => ({ labels: labelsOf(object), data: undefined }),
  };
}

export function entryOf<Data>(view: View<Data>, object: KubeObject): Entry<Data> | undefined {
  if (view.selector && !matches(labelsOf(object), view.selector)) return undefined;
  const projected = view.project(object);
  if (!projected) return undefined;
  return { namespace: namespaceOf(object), name: nameOf(object), labels: projected.labels, data: projected.data };
}
