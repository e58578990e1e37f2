import type { Manifest, ManifestError } from '../manifests/manifest.ts';
import { assignNamespaces, type NamespaceOptions } from '../manifests/namespaces.ts';
import { parseManifests } from '../manifests/parse-manifests.ts';
import { readManifests } from '../manifests/read-manifests.ts';
import { InputError } from '../model/input-error.ts';
import type { KubeObject } from '../model/kube-object.ts';
import { remarkOf } from '../output/wording.ts';
import { builtInPolicies } from './built-in-policies.ts';

/** The objects in YAML or JSON text, as kubectl would send them. Throws an InputError for broken text. */
export function parseObjects(text: string, options: NamespaceOptions = {}): KubeObject[] {
  return placed(objectsOf(parseManifests('<text>', text)), options);
}

/** The objects in files and folders. Rejects with an InputError for a broken file. */
export async function loadObjects(paths: readonly string[], options: NamespaceOptions = {}): Promise<KubeObject[]> {
  return objectsOf(await readManifests(paths, { ...options, policies: options.policies ?? builtInPolicies() }));
}

/** Copies of the objects, each in the namespace that the API server would give it. */
export function placed(objects: readonly KubeObject[], options: NamespaceOptions = {}): KubeObject[] {
  const copies = objects.map((object) => ({ ...object }));
  assignNamespaces(copies, { ...options, policies: options.policies ?? builtInPolicies() });
  return copies;
}

function objectsOf({ manifests, errors }: { manifests: Manifest[]; errors: ManifestError[] }): KubeObject[] {
  if (errors.length > 0) throw new InputError(errors.map(remarkOf).join('\n'));
  return manifests.map(({ object }) => object);
}
