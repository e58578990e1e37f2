import { Duration } from '@marcbachmann/cel-js/evaluator';
import satisfies from 'semver/functions/satisfies.js';
import { formatPath, parsePath } from '../model/field-path.ts';
import type { Labels } from '../model/kube-object.ts';
import { matches } from '../model/label-selector.ts';
import { commandWords, flagValues, imageVersion } from './cel-container.ts';
import { collect, fieldOr, fingerprint, listsIn, parseJson, parseListPath } from './cel-fields.ts';
import { parseGoBool, parseGoDuration, parseGoInt } from './cel-go.ts';
import { compileNameList, compilePattern } from './cel-patterns.ts';
import { parseSelectorText, readSelector } from './cel-selector.ts';

/** The library runs both on a backtracking engine and lets neither be overridden, so calls are renamed instead. */
export const REPLACED_BUILT_INS: ReadonlyMap<string, string> = new Map([
  ['matches', 'matchesRe2'],
  ['duration', 'goDuration'],
]);

const UNITS = [
  ['d', 86_400, 3],
  ['h', 3_600, 1],
  ['min', 60, 2],
  ['s', 1, 1],
] as const;

/** What policies may call beyond standard CEL, by signature. docs/churn.md describes each. */
export function celFunctions(): Record<string, (...values: never[]) => unknown> {
  const path = remembering(parsePath, 256);
  const listPath = remembering(parseListPath, 256);
  const pattern = remembering(compilePattern, 16);
  const nameList = remembering(compileNameList, 4);
  const selector = remembering(parseSelectorText, 4);
  return {
    'string.matchesRe2(string): bool': (text: string, source: string) => pattern(source)(text),
    'goDuration(string): google.protobuf.Duration': toDuration,
    'field(dyn, string, dyn): dyn': (root: unknown, at: string, or: unknown) => fieldOr(root, path(at), or),
    'fields(dyn, string): list<dyn>': (root: unknown, at: string) => collect(root, listPath(at)),
    'listsIn(dyn): list<dyn>': listsIn,
    'fingerprint(dyn): string': fingerprint,
    'annotationPath(string): string': (key: string) => formatPath(['metadata', 'annotations', key]),
    'parseJson(string): dyn': parseJson,
    'goSeconds(string, double): double': (text: string, or: number) => parseGoDuration(text) ?? or,
    'goBool(string, bool): bool': (text: string, or: boolean) => parseGoBool(text) ?? or,
    'goInt(string, int): int': (text: string, or: bigint) => parseGoInt(text) ?? or,
    'commandWords(dyn): list<string>': commandWords,
    'flags(dyn, string): list<string>': flagValues,
    'flag(dyn, string, string): string': (from: unknown, name: string, or: string) =>
      flagValues(from, name).at(-1) ?? or,
    'imageVersion(string): string': imageVersion,
    'versionIn(string, string): bool': (version: string, range: string) => version !== '' && satisfies(version, range),
    'nameListMatches(string, string): bool': (list: string, name: string) => nameList(list)(name),
    'selects(dyn, dyn): bool': (given: unknown, labels: Labels | Map<string, string>) => {
      const parsed = typeof given === 'string' ? selector(given) : readSelector(given);
      return parsed !== undefined && matches(labels instanceof Map ? Object.fromEntries(labels) : labels, parsed);
    },
    'sum(list<dyn>): double': (items: (number | bigint)[]) => items.reduce<number>((a, b) => a + Number(b), 0),
    'timeSpan(double): string': timeSpan,
  };
}

function toDuration(text: string): Duration {
  const seconds = parseGoDuration(text);
  if (seconds === undefined) throw new Error('the text is not a duration');
  return new Duration(BigInt(Math.trunc(seconds)), Math.round((seconds % 1) * 1e9));
}

function timeSpan(seconds: number): string {
  const [unit, size] = UNITS.find(([, length, least]) => seconds >= length * least) ?? ['ms', 1e-3];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

/** Keeps the latest results, because a comprehension passes the same text for each item. */
function remembering<T>(compute: (text: string) => T, limit: number): (text: string) => T {
  const results = new Map<string, T>();
  let last: { text: string; result: T } | undefined;
  return (text) => {
    if (last?.text === text) return last.result;
    if (!results.has(text)) {
      if (results.size >= limit) results.clear();
      results.set(text, compute(text));
    }
    last = { text, result: results.get(text) as T };
    return last.result;
  };
}
