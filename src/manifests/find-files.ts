import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { whyUnreadable } from './file-text.ts';
import type { ManifestError } from './manifest.ts';

export const STDIN = '-';

export interface FoundFiles {
  /** In the order that `kubectl apply -R` reads them. `named` is false for a file that was found in a folder. */
  files: { path: string; named: boolean }[];
  errors: ManifestError[];
  /** Files in folders that cannot be manifests. */
  skipped: number;
}

const MANIFEST_NAME = /\.(ya?ml|json)$/i;

/** The YAML and JSON files at and below some paths, each once. */
export function findFiles(paths: readonly string[]): FoundFiles {
  const found: FoundFiles = { files: [], errors: [], skipped: 0 };
  const seen = new Set<string>();
  const isNew = (identity: string): boolean => !seen.has(identity) && Boolean(seen.add(identity));

  function visit(path: string, named: boolean, isTemplate: boolean): void {
    try {
      const stats = statSync(path, { throwIfNoEntry: named || MANIFEST_NAME.test(path) });
      if (stats?.isDirectory()) visitFolder(path, isTemplate);
      else if (!named && (isTemplate || !stats?.isFile() || !MANIFEST_NAME.test(path))) found.skipped++;
      else if (isNew(stats?.isFile() ? realpathSync.native(path) : path)) found.files.push({ path, named });
    } catch (error) {
      found.errors.push({ file: path, message: whyUnreadable(error) });
    }
  }

  function visitFolder(folder: string, isTemplate: boolean): void {
    if (!isNew(realpathSync.native(folder))) return;
    const names = readdirSync(folder).sort();
    const isChart = names.includes('Chart.yaml');
    for (const name of names) {
      // Hidden folders hold other tools' files, and a ConfigMap volume repeats itself in one.
      if (name.startsWith('.') || name === 'node_modules') continue;
      visit(join(folder, name), false, isTemplate || (isChart && name === 'templates'));
    }
  }

  for (const path of paths) {
    if (path !== STDIN) visit(path, true, false);
    else if (isNew(path)) found.files.push({ path, named: true });
  }
  return found;
}
