import type { FieldPath } from '../model/field-path.ts';
import { LineMap } from './line-map.ts';

export interface SourceLine {
  /** From 1. */
  line: number;
  text: string;
}

/** Passages shorter than this are parsed again for each look-up, which is cheaper than keeping their maps. */
const WORTH_KEEPING = 1024;

/** A stretch of a file that parses on its own: a document, or one item of a long List. */
export class Passage {
  readonly text: string;
  readonly firstLine: number;
  #map: LineMap | undefined;

  constructor(text: string, firstLine: number) {
    this.text = text;
    this.firstLine = firstLine;
  }

  /** The first step of a path is the position of a document in the passage. */
  locate([document, ...path]: FieldPath): SourceLine {
    const map = this.#map ?? new LineMap(this.text);
    if (this.text.length > WORTH_KEEPING) this.#map = map;
    const line = map.lineOf(document as number, path);
    return { line: this.firstLine + line, text: map.lines[line] ?? '' };
  }
}

/** A value, and where it was written. */
export interface Located<Value = unknown> {
  value: Value;
  passage: Passage;
  path: FieldPath;
  /** Where each item of a List was written, when they have passages of their own. */
  items?: readonly Passage[] | undefined;
}

export function locate({ passage, path }: Located, field: FieldPath = []): SourceLine {
  return passage.locate([...path, ...field]);
}
