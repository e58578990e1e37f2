import type { KubeObject } from '../../model/kube-object.ts';
import type { Deadline } from '../../model/review-request.ts';

/** How server-side apply divides a value. Where nothing is said, a map is owned key by key and a list as a whole. */
export interface Shape {
  atomic?: true;
  /** A list that is owned item by item: the fields that name an item, with their defaults. Empty for a set. */
  keys?: readonly { name: string; default?: unknown }[];
  /** The items of a list, or the values of a map. */
  items?: Shape;
  fields?: ReadonlyMap<string, Shape>;
}

export interface KindShape {
  root: Shape;
  /** Whether `status` is written through a subresource of its own. */
  hasStatus: boolean;
}

/** How the API server tells the items of each list in a kind apart. */
export interface ListKeys {
  /** Undefined when the API server does not describe the kind. Rejects when it could not be asked. */
  forKind(apiVersion: string, kind: string, deadline: Deadline): Promise<KindShape | undefined>;
}

/** What the API server assumes of a kind that has no schema. */
export const SCHEMALESS: KindShape = { root: {}, hasStatus: false };

/** A list built on a guess at the keys would give whole lists to one manager, so there is no guessing. */
export async function requiredShape(
  listKeys: ListKeys,
  { apiVersion, kind }: Pick<KubeObject, 'apiVersion' | 'kind'>,
  deadline: Deadline,
): Promise<KindShape> {
  const shape = await listKeys.forKind(apiVersion, kind, deadline);
  if (!shape) throw new Error(`the API server publishes no OpenAPI v3 schema for ${kind} in ${apiVersion}`);
  return shape;
}
