import { createReadStream, readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.ts';

export type ByteStream = AsyncIterable<Uint8Array | string>;

export async function readFileText(file: string): Promise<string> {
  const stats = statSync(file);
  // A pipe, such as the shell's <(helm template), has no size to go by.
  if (!stats.isFile()) return readStreamText(createReadStream(file));
  if (stats.size > MAX_FILE_BYTES) throw new InputError(TOO_LARGE);
  return legacyHookDecode(readFileSync(file), 'utf-8');
}

export async function readStreamText(stream: ByteStream): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    size += bytes.length;
    if (size > MAX_FILE_BYTES) throw new InputError(TOO_LARGE);
    chunks.push(bytes);
  }
  return legacyHookDecode(Buffer.concat(chunks), 'utf-8');
}

/** The system's own words, without the code and the path that Node adds. */
export function whyUnreadable(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
