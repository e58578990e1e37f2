import {
  type AliasEvent,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { isRecord } from '../model/kube-object.ts';
import { quote } from '../model/text.ts';
import { MAX_DEPTH, TOO_DEEP, TOO_MANY_ALIASES } from './limits.ts';
import { breaksIn, TextFault } from './text-fault.ts';
import { FOREIGN_COMMENT, type ParsedYaml } from './yaml-events.ts';
import { plainScalar, taggedScalar } from './yaml-scalar.ts';

export type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;

/** What aliases may still add. The documents of one file share it. */
export interface AliasBudget {
  left: number;
}

interface Anchor {
  value: unknown;
  size: number;
  height: number;
}

/** Roughly the punctuation that a value takes in JSON. */
const NODE_SIZE = 4;
const COMMENTED_KEY = /^\/[/*].*"/s;

export function offsetOf(event: NodeEvent): number {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return event.type === EVENT_ID.SCALAR ? event.valueStart : event.start;
}

/** The JSON that kubectl would send for each document. Throws a TextFault. */
export function yamlValues(parsed: ParsedYaml, budget: AliasBudget): unknown[] {
  return new ValueBuilder(parsed, budget).documents();
}

/** js-yaml's own constructor differs from kubectl on repeated keys, merge order and tags, and cannot bound aliases. */
class ValueBuilder {
  readonly #source: string;
  readonly #events: readonly Event[];
  readonly #budget: AliasBudget;
  #anchors: Map<string, Anchor | undefined> | undefined;
  #next = 0;
  #size = 0;
  #deepest = 0;

  constructor({ source, events }: ParsedYaml, budget: AliasBudget) {
    this.#source = source;
    this.#events = events;
    this.#budget = budget;
  }

  documents(): unknown[] {
    const values: unknown[] = [];
    while (this.#next++ < this.#events.length) while (!this.#closes()) values.push(this.#node(0));
    return values;
  }

  #closes(): boolean {
    if (this.#events[this.#next]?.type !== EVENT_ID.POP) return false;
    this.#next++;
    return true;
  }

  #node(depth: number): unknown {
    const event = this.#events[this.#next++] as NodeEvent;
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event, depth);
    if (event.anchorStart < 0) return this.#content(event, depth);
    const name = this.#source.slice(event.anchorStart, event.anchorEnd);
    const [sizeBefore, deepestBefore] = [this.#size, this.#deepest];
    this.#anchors ??= new Map();
    this.#anchors.set(name, undefined);
    this.#deepest = depth;
    const value = this.#content(event, depth);
    this.#anchors.set(name, { value, size: this.#size - sizeBefore, height: this.#deepest - depth });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return value;
  }

  #alias(event: AliasEvent, depth: number): unknown {
    const name = this.#source.slice(event.anchorStart, event.anchorEnd);
    const anchor = this.#anchors?.get(name);
    if (!anchor) {
      const reason = this.#anchors?.has(name) ? 'is inside its own anchor' : 'has no anchor earlier in its document';
      return this.#fail(event, `the alias ${quote(name)} ${reason}`);
    }
    this.#reach(event, depth + anchor.height);
    this.#size += anchor.size;
    this.#budget.left -= anchor.size;
    return this.#budget.left < 0 ? this.#fail(event, TOO_MANY_ALIASES) : anchor.value;
  }

  #content(event: Exclude<NodeEvent, AliasEvent>, depth: number): unknown {
    this.#size += NODE_SIZE;
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
    this.#reach(event, depth + 1);
    if (event.type === EVENT_ID.MAPPING) return this.#mapping(depth + 1);
    const list: unknown[] = [];
    while (!this.#closes()) list.push(this.#node(depth + 1));
    // A list that has grown keeps room for 16 more items, and its copy does not.
    return list.slice();
  }

  #scalar(event: ScalarEvent): unknown {
    const text = getScalarValue(this.#source, event);
    this.#size += text.length;
    if (event.tagStart < 0 && event.style !== SCALAR_STYLE.PLAIN) return text;
    const value =
      event.tagStart < 0 ? plainScalar(text) : taggedScalar(text, this.#source.slice(event.tagStart, event.tagEnd));
    return Number.isNaN(value) ? this.#fail(event, `${text} is not a number that JSON can hold; quote it`) : value;
  }

  /** Keys and merges apply in the order written, and the last one counts. */
  #mapping(depth: number): Record<string, unknown> {
    const map: Record<string, unknown> = {};
    while (!this.#closes()) {
      const event = this.#events[this.#next] as NodeEvent;
      const key = this.#node(depth);
      if (key === null) this.#fail(event, 'a key is empty or null; quote it');
      if (typeof key === 'object') this.#fail(event, 'a key is a map or a list; render a {{ template }} first');
      const isPlain = 'style' in event && event.style === SCALAR_STYLE.PLAIN;
      // In JSON that is read as YAML, such a comment would become part of the next key.
      if (isPlain && COMMENTED_KEY.test(`${key}`)) this.#fail(event, FOREIGN_COMMENT);
      const value = this.#node(depth);
      if (key === '<<' && isPlain) this.#merge(event, map, value);
      else setField(map, `${key}`, value);
    }
    return map;
  }

  #merge(event: NodeEvent, map: Record<string, unknown>, merged: unknown): void {
    for (const other of Array.isArray(merged) ? merged.toReversed() : [merged]) {
      if (!isRecord(other)) this.#fail(event, 'the merge key << needs a map or a list of maps');
      for (const key of Object.keys(other)) setField(map, key, other[key]);
    }
  }

  #reach(event: NodeEvent, depth: number): void {
    if (depth > MAX_DEPTH) this.#fail(event, TOO_DEEP);
    if (depth > this.#deepest) this.#deepest = depth;
  }

  #fail(event: NodeEvent, reason: string): never {
    throw new TextFault(reason, 1 + breaksIn(this.#source, 0, Math.max(offsetOf(event), 0)));
  }
}

/** Plain assignment to `__proto__` would set the prototype instead. */
export function setField(map: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}
