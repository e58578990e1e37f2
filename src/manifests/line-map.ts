import { EVENT_ID, getScalarValue } from 'js-yaml';
import type { FieldPath } from '../model/field-path.ts';
import type { Place } from './place.ts';
import { readSimpleYaml } from './simple-yaml.ts';
import { TextFault } from './text-fault.ts';
import { type ParsedYaml, parseYaml } from './yaml-events.ts';
import { type NodeEvent, offsetOf } from './yaml-value.ts';

/** The line of each field in one YAML or JSON text. It costs a second parse, so it is made only for a finding. */
export class LineMap {
  readonly lines: readonly string[];
  readonly #documents: Place[] = [];

  constructor(text: string) {
    this.lines = text.split('\n');
    try {
      const root: Place = { line: 0 };
      this.#documents = readSimpleYaml(text, root) ? [root] : placesIn(parseYaml(text));
    } catch (error) {
      // A little valid JSON is not valid YAML, or is too long for it. Its fields all get the first line.
      if (!(error instanceof TextFault)) throw error;
    }
  }

  /** From 0. A field that is absent or comes from an alias gets the line of the nearest one above it. */
  lineOf(document: number, path: FieldPath): number {
    let place = this.#documents[document] ?? { line: 0 };
    for (const step of path) {
      const inner = place.fields?.get(step);
      if (!inner) break;
      place = inner;
    }
    return place.line;
  }
}

function placesIn({ source, events }: ParsedYaml): Place[] {
  let next = 0;
  let line = 0;
  let lineEnd = source.indexOf('\n');

  function node(): Place {
    const event = events[next++] as NodeEvent;
    for (const offset = offsetOf(event); lineEnd >= 0 && lineEnd < offset; line++) {
      lineEnd = source.indexOf('\n', lineEnd + 1);
    }
    if (event.type === EVENT_ID.SCALAR || event.type === EVENT_ID.ALIAS) return { line };
    return { line, fields: event.type === EVENT_ID.MAPPING ? fields() : items() };
  }

  function fields(): Map<string, Place> {
    const found = new Map<string, Place>();
    for (let key = events[next]; key?.type !== EVENT_ID.POP; key = events[next]) {
      const keyLine = node().line;
      const value = node();
      value.line = keyLine;
      if (key?.type === EVENT_ID.SCALAR) found.set(getScalarValue(source, key), value);
    }
    next++;
    return found;
  }

  function items(): Map<number, Place> {
    const found = new Map<number, Place>();
    while (events[next]?.type !== EVENT_ID.POP) found.set(found.size, node());
    next++;
    return found;
  }

  const documents: Place[] = [];
  while (next++ < events.length) documents.push(...items().values());
  return documents;
}
