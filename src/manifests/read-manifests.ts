import { nameOf } from '../model/kube-object.ts';
import { type ByteStream, readFileText, readStreamText, whyUnreadable } from './file-text.ts';
import { findFiles, STDIN } from './find-files.ts';
import type { Manifest, ManifestError } from './manifest.ts';
import { misspeltKinds } from './misspelt-kinds.ts';
import { assignNamespaces, type NamespaceOptions } from './namespaces.ts';
import { parseManifests } from './parse-manifests.ts';

export interface ReadOptions extends NamespaceOptions {
  /** What the path `-` reads. */
  stdin?: ByteStream | undefined;
}

export interface Bundle {
  /** In the order that kubectl would apply them. */
  manifests: Manifest[];
  errors: ManifestError[];
  /** The number of files in folders that are not manifests. */
  skipped: number;
  /** Whether a file is a List with no items, which says that there are no objects, as an empty file does not. */
  hasEmptyList: boolean;
}

export const STDIN_NAME = '<stdin>';
const MAX_NAMELESS = 20;

/** Reads files, folders and `-`. It never rejects for bad input: whatever can be read is, and the rest is in `errors`. */
export async function readManifests(paths: readonly string[], options: ReadOptions = {}): Promise<Bundle> {
  const { files, errors, skipped } = findFiles(paths);
  const bundle: Bundle = { manifests: [], errors, skipped, hasEmptyList: false };
  for (const { path, named } of files) {
    const file = path === STDIN ? STDIN_NAME : path;
    const text = await readText(path, options.stdin).catch((error: unknown) => {
      errors.push({ file, message: whyUnreadable(error) });
    });
    if (text === undefined) continue;
    const parsed = parseManifests(file, text);
    bundle.hasEmptyList ||= parsed.isEmptyList;
    if (!named && !parsed.meantAsManifest) bundle.skipped++;
    else errors.push(...parsed.errors);
    for (const manifest of parsed.manifests) bundle.manifests.push(manifest);
  }
  for (const error of misspeltKinds(bundle.manifests, options.policies)) errors.push(error);
  for (const error of missingNames(bundle.manifests)) errors.push(error);
  const objects = bundle.manifests.map(({ object }) => object);
  assignNamespaces(objects, options);
  return bundle;
}

/** No API server would store these. They are reviewed all the same. */
function missingNames(manifests: readonly Manifest[]): ManifestError[] {
  const nameless = manifests.filter(({ object }) => nameOf(object) === '').slice(0, MAX_NAMELESS);
  return nameless.map((manifest) => ({
    file: manifest.file,
    line: manifest.locate(['metadata', 'name']).line,
    message: 'metadata.name is missing or empty',
  }));
}

async function readText(path: string, stdin: ByteStream | undefined): Promise<string> {
  if (path !== STDIN) return readFileText(path);
  if (!stdin) throw new Error('standard input cannot be read here; name a file');
  return readStreamText(stdin);
}
