import { MAX_DEPTH, MAX_DOCUMENT_LENGTH } from './limits.ts';
import type { Place } from './place.ts';
import { plainScalar } from './yaml-scalar.ts';
import { setField } from './yaml-value.ts';

/** Tabs, control characters and Unicode's other spaces and line breaks all have rules of their own. */
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u167f\u2010-\u2027]/;
const LINE = /( *)(- +)?(?:([\w./][\w./-]{0,400}):(?: +|$))?(.*)\n?/my;
const PLAIN_START = /^(?:[\w./$(~+]|-[^ ])/;
const QUOTED = /^(?:"([^"\\]*)"|'([^']*)')(?: +#.*| *)$/;
/** A line of nothing but spaces does not match. */
const LITERAL_LINE = /(?:( *)[^ \n].*)?\n/y;
const END = -1;
const DECLINED = Symbol('declined');

/**
 * The map in one document of block YAML, as tools print it, several times faster than the full parser. Undefined for
 * anything else, faults included: the full parser decides on those. It fills in `place` when it is given one.
 */
export function readSimpleYaml(text: string, place?: Place): Record<string, unknown> | undefined {
  if (text.length > MAX_DOCUMENT_LENGTH || UNUSUAL_CHARACTER.test(text)) return undefined;
  try {
    return new SimpleReader(text).document(place);
  } catch (error) {
    if (error === DECLINED) return undefined;
    throw error;
  }
}

/** Holds one line at a time, as `indent`, `dash`, `key` and `rest`. */
class SimpleReader {
  readonly #text: string;
  #offset = 0;
  #line = -1;
  #indent = 0;
  #dash = 0;
  #key: string | undefined;
  #rest = '';

  constructor(text: string) {
    this.#text = text;
  }

  document(place: Place | undefined): Record<string, unknown> | undefined {
    this.#advance();
    if (this.#indent === END) return undefined;
    if (place) place.line = this.#line;
    const map = this.#map(1, place);
    return this.#indent === END ? map : undefined;
  }

  #advance(): void {
    while (this.#offset < this.#text.length) {
      LINE.lastIndex = this.#offset;
      const parts = LINE.exec(this.#text) as RegExpExecArray;
      const rest = parts[4] as string;
      this.#offset = LINE.lastIndex;
      this.#line++;
      this.#indent = (parts[1] as string).length;
      this.#dash = parts[2]?.length ?? 0;
      this.#key = parts[3];
      this.#rest = rest.startsWith('#') ? '' : rest;
      if (this.#key !== undefined || this.#dash > 0 || this.#rest !== '') return;
    }
    this.#indent = END;
  }

  #map(depth: number, place: Place | undefined): Record<string, unknown> {
    if (depth >= MAX_DEPTH) throw DECLINED;
    const indent = this.#indent;
    const map: Record<string, unknown> = {};
    while (this.#indent === indent) {
      const key = this.#key;
      if (key === undefined || this.#dash > 0 || plainScalar(key) !== key) throw DECLINED;
      const inner = place && this.#mark(place, key);
      setField(map, key, this.#rest === '' ? this.#nested(indent, depth + 1, inner) : this.#scalar(indent));
    }
    if (this.#indent > indent) throw DECLINED;
    return map;
  }

  #nested(parentIndent: number, depth: number, place: Place | undefined): unknown {
    this.#advance();
    if (this.#dash > 0 && this.#indent >= parentIndent) return this.#list(depth, place);
    return this.#indent > parentIndent ? this.#map(depth, place) : null;
  }

  #list(depth: number, place: Place | undefined): unknown[] {
    const indent = this.#indent;
    const list: unknown[] = [];
    while (this.#indent === indent && this.#dash > 0) {
      const inner = place && this.#mark(place, list.length);
      this.#indent += this.#dash;
      this.#dash = 0;
      list.push(this.#key === undefined ? this.#scalar(indent) : this.#map(depth + 1, inner));
    }
    if (this.#indent > indent) throw DECLINED;
    // A list that has grown keeps room for 16 more items, and its copy does not.
    return list.slice();
  }

  #scalar(parentIndent: number): unknown {
    const rest = this.#rest;
    const value = rest === '|' || rest === '|-' ? this.#literal(parentIndent) : inlineValue(rest);
    this.#advance();
    return value;
  }

  #literal(parentIndent: number): string {
    const lines: string[] = [];
    let indent = 0;
    for (; this.#offset < this.#text.length; this.#line++) {
      LITERAL_LINE.lastIndex = this.#offset;
      const [line, spaces = ''] = LITERAL_LINE.exec(this.#text) ?? [];
      if (line === undefined) throw DECLINED;
      indent ||= spaces.length;
      if (line !== '\n' && (indent <= parentIndent || spaces.length < indent)) break;
      lines.push(line.slice(indent, -1));
      this.#offset = LITERAL_LINE.lastIndex;
    }
    while (lines.at(-1) === '') lines.pop();
    if (lines.length === 0) throw DECLINED;
    return lines.join('\n') + (this.#rest === '|' ? '\n' : '');
  }

  #mark(place: Place, step: string | number): Place {
    const inner: Place = { line: this.#line };
    place.fields ??= new Map();
    place.fields.set(step, inner);
    return inner;
  }
}

function inlineValue(rest: string): unknown {
  if (PLAIN_START.test(rest)) {
    const comment = rest.indexOf(' #');
    const text = (comment < 0 ? rest : rest.slice(0, comment)).trimEnd();
    const value = plainScalar(text);
    if (text.endsWith(':') || text.includes(': ') || Number.isNaN(value)) throw DECLINED;
    return value;
  }
  if (rest === '{}') return {};
  if (rest === '[]') return [];
  const quoted = QUOTED.exec(rest);
  if (!quoted) throw DECLINED;
  return quoted[1] ?? quoted[2];
}
