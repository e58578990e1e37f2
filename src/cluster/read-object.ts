import type { KubeObject } from '../model/kube-object.ts';
import type { ApiClient } from './api-client.ts';
import type { Addressable } from './api-path.ts';
import { type ListOptions, listPages } from './list-pages.ts';

/** One object, or undefined. The API server answers a list by name with one read, and a role needs no `get` for it. */
export async function readObject(
  api: ApiClient,
  resource: Addressable,
  { name, ...options }: ListOptions & { name: string },
): Promise<KubeObject | undefined> {
  const fieldSelector = `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;
  for await (const { items } of listPages(api, resource, { ...options, fieldSelector })) {
    if (items[0]) return items[0];
  }
  return undefined;
}
