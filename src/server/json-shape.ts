import { HttpError } from './http-error.ts';

/** The deepest real objects, CRDs with their managedFields, stay under 100. */
export const MAX_DEPTH = 500;
/** Each takes about 60 bytes once parsed, and as few as 3 in JSON. 7 MiB of real managedFields has about 500,000. */
export const MAX_COLLECTIONS = 750_000;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** `[` and `]` differ from `{` and `}` in this bit alone. */
const CURLY = 0x20;
const OPENING = 0x7b;
const CLOSING = 0x7d;

/** Refuses JSON that would take too much stack or memory, before any of it is built. */
export function assertModestShape(json: Uint8Array, text: string): void {
  // Most reviews have too few brackets to matter, and a search for them is faster than a look at every byte.
  if (countUpTo(text, '{', MAX_DEPTH + 1) + countUpTo(text, '[', MAX_DEPTH + 1) <= MAX_DEPTH) return;
  let depth = 0;
  let collections = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at] as number;
    if (byte === QUOTE) at = endOfString(json, at + 1);
    else if ((byte | CURLY) === CLOSING) depth--;
    else if ((byte | CURLY) === OPENING) {
      collections++;
      if (++depth > MAX_DEPTH) throw new HttpError(400, `the body nests over ${MAX_DEPTH} levels deep`);
    }
  }
  if (collections > MAX_COLLECTIONS) throw new HttpError(413, `the body has over ${MAX_COLLECTIONS} maps and lists`);
}

function countUpTo(text: string, character: string, limit: number): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && count < limit; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function endOfString(json: Uint8Array, start: number): number {
  let at = start;
  while (at < json.length) {
    const byte = json[at];
    if (byte === QUOTE) break;
    at += byte === BACKSLASH ? 2 : 1;
  }
  return at;
}
