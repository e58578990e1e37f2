import type { IncomingMessage } from 'node:http';
import { messageOf } from '../model/text.ts';
import { HttpError } from './http-error.ts';
import { assertModestShape } from './json-shape.ts';

/** An API request may be 3 MiB, and a review holds the object twice. */
export const MAX_BODY_BYTES = 7 * 2 ** 20;

/** The most that a body can hold, known before any of it is read. */
export function declaredBytes({ headers }: IncomingMessage): number {
  const bytes = headers['transfer-encoding'] ? MAX_BODY_BYTES : Number(headers['content-length'] ?? 0);
  if (bytes > MAX_BODY_BYTES) throw tooLarge();
  return bytes;
}

export async function readJson(request: IncomingMessage): Promise<{ value: unknown; bytes: number }> {
  const chunks = (await receive(request)).splice(0);
  const body = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
  return { value: parseJson(body), bytes: body.length };
}

/** The request holds on to this list until it is answered. Empty it, or the bytes reach the old generation. */
function receive(request: IncomingMessage): Promise<Buffer[]> {
  return new Promise((resolve, reject) => {
    if (request.destroyed) return reject(cutShort());
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
      else if (chunks.splice(0).length > 0) reject(tooLarge());
    });
    request.on('end', () => resolve(chunks));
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
