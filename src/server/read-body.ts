import type { IncomingMessage } from 'node:http';
import { messageOf } from '../model/text.ts';
import { HttpError } from './http-error.ts';
import { assertModestShape } from './json-shape.ts';

/** An API request may be 3 MiB, and a review holds the object twice. */
export const MAX_BODY_BYTES = 7 * 2 ** 20;
const EMPTY = Buffer.alloc(0);

/** The most that a body can hold, known before any of it is read. */
export function declaredBytes({ headers }: IncomingMessage): number {
  const bytes = headers['transfer-encoding'] ? MAX_BODY_BYTES : Number(headers['content-length'] ?? 0);
  if (bytes > MAX_BODY_BYTES) throw tooLarge();
  return bytes;
}

/** The bytes are let go before the review begins, and each chunk as soon as it is copied. */
export function readJson(request: IncomingMessage): Promise<{ json: unknown; bytes: number }> {
  return new Promise((resolve, reject) => {
    if (request.destroyed) return reject(cutShort());
    const capacity = declaredBytes(request);
    let body: Buffer = EMPTY;
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      if (bytes === 0) body = chunk.length === capacity ? chunk : Buffer.allocUnsafe(capacity);
      if (body !== chunk && bytes < capacity) chunk.copy(body, bytes);
      bytes += chunk.length;
      if (bytes > capacity) reject(tooLarge());
    });
    request.on('end', () => {
      try {
        if (bytes <= capacity) resolve({ json: parseJson(bytes < capacity ? body.subarray(0, bytes) : body), bytes });
      } catch (error) {
        reject(error);
      }
      body = EMPTY;
    });
    request.on('error', () => reject(cutShort()));
  });
}

function parseJson(body: Buffer): unknown {
  const text = body.toString();
  assertModestShape(body, text);
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 quotes the text around the fault, which may come from a Secret.
    throw new HttpError(400, `the body is not valid JSON: ${messageOf(error).replace(/, (\.\.\.)?".*/s, '')}`);
  }
}

function tooLarge(): HttpError {
  return new HttpError(413, `the body is over the limit of ${MAX_BODY_BYTES / 2 ** 20} MiB`);
}

function cutShort(): HttpError {
  return new HttpError(400, 'the connection closed before the body ended');
}
