import { MAX_DEPTH, TOO_DEEP } from './limits.ts';
import { type Located, Passage } from './passage.ts';
import { breaksIn, TextFault } from './text-fault.ts';

const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [0x5b, 0x5d, 0x7b, 0x7d];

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
    content.lastIndex = endOfValue(text, found.index);
    const passage = new Passage(text.slice(found.index, content.lastIndex), line);
    try {
      values.push({ value: JSON.parse(passage.text), passage, path: [0] });
    } catch {
      return undefined;
    }
  }
  return values;
}

/** Just past the bracket that closes the one at `start`. */
function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === OPEN_MAP || code === OPEN_LIST) depth++;
    else if ((code === CLOSE_MAP || code === CLOSE_LIST) && --depth === 0) return at + 1;
    if (depth > MAX_DEPTH) throw new TextFault(TOO_DEEP, 1 + breaksIn(text, 0, at));
  }
  return text.length;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text.charCodeAt(at) !== QUOTE) at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}
