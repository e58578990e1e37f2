/** Enough of an ApiResource to address it. */
export interface Addressable {
  apiVersion: string;
  kind: string;
  resource: string;
}

/** The path of a collection, or of one object. An empty namespace means all of them, or none. */
export function apiPath({ apiVersion, resource }: Addressable, namespace = '', name = ''): string {
  const root = apiVersion.includes('/') ? '/apis' : '/api';
  const scope = namespace && `/namespaces/${encodeURIComponent(namespace)}`;
  return `${root}/${apiVersion}${scope}/${resource}${name && `/${encodeURIComponent(name)}`}`;
}
