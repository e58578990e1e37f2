import { fileURLToPath } from 'node:url';

/** A path in the installed package. This module is two folders deep in the source and in every bundle. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}
