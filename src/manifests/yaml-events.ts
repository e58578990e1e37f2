import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { MAX_DEPTH, TOO_DEEP } from './limits.ts';
import { TextFault } from './text-fault.ts';

export interface ParsedYaml {
  /** What the events' offsets point into. It has the same lines as the text that was given. */
  source: string;
  events: Event[];
}

/** What one document may cost in characters parsed again. */
const MAX_REPARSED = 32 * 1024 * 1024;
const PADDING = ' '.repeat(120);

/**
 * Throws a TextFault. kubectl lets the later lines of a quoted string or a bracketed list start in any column, as a
 * closing bracket often does, and YAML 1.2 does not. Indenting such a line changes no value.
 */
export function parseYaml(text: string): ParsedYaml {
  let source = text;
  let firstIndented: number | undefined;
  for (let reparsed = 0; ; reparsed += source.length) {
    try {
      return { source, events: parseEvents(source, { maxDepth: MAX_DEPTH + 2 }) };
    } catch (error) {
      if (!(error instanceof YAMLException && error.mark)) throw error;
      const { line, position, column } = error.mark;
      if (error.reason !== 'deficient indentation' || reparsed > MAX_REPARSED || position >= source.length) {
        throw faultOf(error.reason, line + 1, firstIndented);
      }
      // The line before is where the quote or bracket is still open.
      firstIndented ??= line;
      source = source.slice(0, position - column) + PADDING + source.slice(position - column);
    }
  }
}

function faultOf(reason: string, line: number, firstIndented: number | undefined): TextFault {
  if (reason.includes('maxDepth')) return new TextFault(TOO_DEEP, line);
  const runsOn = /^(deficient indentation|missed comma|unexpected end)/.test(reason);
  if (!runsOn || firstIndented === undefined) return new TextFault(reason, line);
  return new TextFault(
    'a quote or bracket is not closed; close it, or indent the lines that continue it',
    firstIndented,
  );
}
