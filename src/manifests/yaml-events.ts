import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { MAX_DEPTH, MAX_DOCUMENT_LENGTH, TOO_DEEP, TOO_LONG } from './limits.ts';
import { breaksIn, TextFault } from './text-fault.ts';

export interface ParsedYaml {
  /** What the events' offsets point into. It has the same lines as the text that was given. */
  source: string;
  events: Event[];
}

/** What one document may cost in characters parsed again. */
const MAX_REPARSED = 8 * 1024 * 1024;
const UNINDENTED = 'deficient indentation';
const INDENT = ' '.repeat(80);
const STILL_OPEN = 'a quote or bracket is not closed; close it, or indent the lines that continue it';
export const FOREIGN_COMMENT = 'neither JSON nor YAML has // or /* comments; remove it';

/** What pasting brings along, which the parser reports obscurely and often a line late. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/^```/m, 'a Markdown fence is not YAML; remove it'],
  [/^(?: *[\w./"-]+:)?\u00a0/m, 'a no-break space stands where a space belongs; retype it'],
  [/^\/[/*]/m, FOREIGN_COMMENT],
];

/**
 * Throws a TextFault. Unlike YAML 1.2, kubectl lets the later lines of a quoted string or a bracketed list start in
 * any column, and lets a comment touch a quote. Spaces put in at such a place change no value.
 */
export function parseYaml(text: string): ParsedYaml {
  if (text.length > MAX_DOCUMENT_LENGTH) throw new TextFault(TOO_LONG, 1);
  let source = text;
  let openAt: number | undefined;
  for (let reparsed = 0; ; reparsed += source.length) {
    try {
      return { source, events: parseEvents(source, { maxDepth: MAX_DEPTH + 2 }) };
    } catch (error) {
      if (!(error instanceof YAMLException && error.mark)) throw error;
      const { line, position, column } = error.mark;
      const spaced = reparsed < MAX_REPARSED && withSpaces(source, error.reason, position, column);
      // Counted from 1, this is the line before.
      if (error.reason === UNINDENTED) openAt ??= line;
      if (!spaced) throw faultOf(source.slice(0, position + 3), error.reason, line + 1, openAt);
      source = spaced;
    }
  }
}

function withSpaces(source: string, reason: string, position: number, column: number): string | undefined {
  const insert = (at: number, spaces: string): string => source.slice(0, at) + spaces + source.slice(at);
  if (reason === UNINDENTED) return position < source.length ? insert(position - column, INDENT) : undefined;
  return /^["'\]},]#/.test(source.slice(position - 1, position + 1)) ? insert(position, ' ') : undefined;
}

function faultOf(readSoFar: string, reason: string, line: number, openAt: number | undefined): TextFault {
  for (const [pattern, cause] of PASTED) {
    const at = readSoFar.search(pattern);
    if (at >= 0) return new TextFault(cause, 1 + breaksIn(readSoFar, 0, at));
  }
  if (reason.includes('maxDepth')) return new TextFault(TOO_DEEP, line);
  const runsOn = reason === UNINDENTED || /^(missed comma|unexpected end)/.test(reason);
  return runsOn && openAt ? new TextFault(STILL_OPEN, openAt) : new TextFault(reason, line);
}
