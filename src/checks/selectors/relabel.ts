import type { Query } from '../../inventory/label-index.ts';
import { type Labels, labelValue } from '../../model/kube-object.ts';
import type { Requirement, Selector } from '../../model/label-selector.ts';
import { compilePattern } from '../../policy/cel-patterns.ts';
import { isLabelKey } from './label-syntax.ts';

// Where a selector becomes relabelling rules, each value is an anchored regular expression and each key has its
// punctuation turned into "_". That matches more than the selector as written.

const REGEX_SYNTAX = /[\\^$*+?()[\]{}|]/;
/** A pattern that has been tried on this many values is taken to match, which bounds the work and denies nothing. */
const MAX_PATTERN_TESTS = 1_000;
const MAX_KEYS_COMPARED = 2_000;

export function hasRegexSyntax(value: string): boolean {
  return REGEX_SYNTAX.test(value);
}

/** Whether a term means the same as a relabelling rule. */
export function isLiteral({ key, values }: Requirement): boolean {
  return isLabelKey(key) && !values.some((value) => value.includes('.') || hasRegexSyntax(value));
}

/** The query as relabelling rules read it, or undefined where that is the same. `keys` are the label keys in use. */
export function loosen(query: Query, keys: Iterable<string> = []): Query | undefined {
  const aliased = keysWithAliases(query.selector, keys);
  const isLoose = (term: Requirement): boolean => !isLiteral(term) || aliased.has(term.key);
  if (!query.selector.some(isLoose)) return undefined;
  const tests = query.selector.filter(isLoose).map(compileTerm);
  return {
    namespaces: query.namespaces,
    selector: query.selector.filter((term) => !isLoose(term)),
    where: (entry) => (query.where?.(entry) ?? true) && tests.every((test) => test(entry.labels)),
  };
}

/** A test against any of these anchored patterns. One that is not valid matches only itself. */
export function compileValues(patterns: readonly string[]): (value: string) => boolean {
  if (!patterns.some(hasRegexSyntax)) return (value) => patterns.some((pattern) => fitsDots(pattern, value));
  try {
    const test = compilePattern(`^(?:${patterns.join('|')})$`);
    let tests = 0;
    return (value) => ++tests > MAX_PATTERN_TESTS || test(value);
  } catch {
    return (value) => patterns.includes(value);
  }
}

function compileTerm({ key, operator, values }: Requirement): (labels: Labels) => boolean {
  const fits = values.length > 0 ? compileValues(values) : () => true;
  const wanted = operator === 'In' || operator === 'Exists';
  return (labels) =>
    wanted === Object.keys(labels).some((other) => isSameKey(key, other) && fits(labelValue(labels, other) ?? ''));
}

function fitsDots(pattern: string, value: string): boolean {
  if (pattern.length !== value.length) return false;
  for (let at = 0; at < pattern.length; at++) if (pattern[at] !== '.' && pattern[at] !== value[at]) return false;
  return true;
}

function keysWithAliases(selector: Selector, keys: Iterable<string>): Set<string> {
  const aliased = new Set<string>();
  let compared = 0;
  for (const other of keys) {
    for (const { key } of selector) if (key !== other && isSameKey(key, other)) aliased.add(key);
    if (++compared >= MAX_KEYS_COMPARED) break;
  }
  return aliased;
}

function isSameKey(a: string, b: string): boolean {
  return a === b || (a.length === b.length && a.replace(/\W/g, '_') === b.replace(/\W/g, '_'));
}
