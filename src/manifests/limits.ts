const MIB = 1024 * 1024;

export const MAX_FILE_BYTES = 256 * MIB;

/** Of one YAML document, or one item of a List. The API server takes objects of up to 3 MiB. */
export const MAX_DOCUMENT_LENGTH = 8 * MIB;

/** Levels of maps and lists. The deepest CRDs in common use have about 30. */
export const MAX_DEPTH = 200;

/** The characters that aliases and merge keys may add to a file of this length. */
export function aliasAllowance(length: number): number {
  return 4 * MIB + 10 * length;
}

export const TOO_LARGE = `the file is larger than the limit of ${MAX_FILE_BYTES / MIB} MiB; split it`;
export const TOO_LONG = `the document is longer than the limit of ${MAX_DOCUMENT_LENGTH / MIB} MiB; split it`;
export const TOO_DEEP = `maps and lists are nested more than the limit of ${MAX_DEPTH} levels deep`;
export const TOO_MANY_ALIASES = 'aliases expand past the limit of 4 MiB plus ten times the size of the file';
