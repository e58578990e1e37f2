import { isRecord } from '../model/kube-object.ts';
import { MAX_DEPTH, TOO_DEEP } from './limits.ts';
import { type Located, Passage } from './passage.ts';
import { breaksIn, TextFault } from './text-fault.ts';

const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const DEPTH_STEPS = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number('[{'.includes(character)) - Number(']}'.includes(character));
});
/** The List, its `items`, and one item. */
const ITEM_DEPTH = 3;

/**
 * JSON objects one after another, as `jq '.items[]'` prints them. Undefined for any other text, which may still be
 * YAML. Throws a TextFault for nesting past the limit.
 */
export function readJsonStream(text: string): Located[] | undefined {
  const values: Located[] = [];
  const content = /\S/g;
  let line = 1;
  let counted = 0;
  for (let found = content.exec(text); found; found = content.exec(text)) {
    if (found[0] !== '{') return undefined;
    line += breaksIn(text, counted, found.index);
    counted = found.index;
    const edges: number[] = [];
    content.lastIndex = endOfValue(text, found.index, edges);
    const passage = new Passage(text.slice(found.index, content.lastIndex), line);
    try {
      const value = JSON.parse(passage.text);
      values.push({ value, passage, path: [0], items: itemPassages(value.items, passage, edges) });
    } catch {
      return undefined;
    }
  }
  return values;
}

/** Just past the bracket that closes the one at `start`. `edges` gets where each value two levels down starts and ends. */
function endOfValue(text: string, start: number, edges: number[]): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    const step = DEPTH_STEPS[code];
    if (!step) continue;
    if (Math.max(depth, depth + step) === ITEM_DEPTH) edges.push(at - start);
    depth += step;
    if (depth === 0) return at + 1;
    if (depth > MAX_DEPTH) throw new TextFault(TOO_DEEP, 1 + breaksIn(text, 0, at));
  }
  return text.length;
}

/** With these, finding a line parses one item and not the whole List. */
function itemPassages(items: unknown, { text, firstLine }: Passage, edges: readonly number[]): Passage[] | undefined {
  if (!Array.isArray(items) || items.length * 2 !== edges.length || !items.every(isRecord)) return undefined;
  let line = firstLine;
  return items.map((_, position) => {
    const [start, end] = [edges[position * 2] as number, edges[position * 2 + 1] as number];
    line += breaksIn(text, edges[position * 2 - 2] ?? 0, start);
    return new Passage(text.slice(start, end + 1), line);
  });
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text.charCodeAt(at) !== QUOTE) at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}
