import { packagePath } from '../../../src/policy/package-root.ts';
import { readCases } from '../../../src/testing/read-cases.ts';

/** KUBEVET_FUZZ_RUNS makes a longer run, and KUBEVET_FUZZ_SEED another one. Each mutant has its own seed. */
export function seeds(quickRuns) {
  const first = Number(process.env.KUBEVET_FUZZ_SEED ?? 1);
  return Array.from({ length: Number(process.env.KUBEVET_FUZZ_RUNS ?? quickRuns) }, (_, step) => first + step);
}

/** The built-in policies' own cases, so that mutants reach every rule. */
export async function builtInCases() {
  return (await readCases([packagePath('policies')])).cases;
}

const TOKENS = [
  ...[' ', '  ', '\n', '\n\n', '\t', '\r', '- ', '-', ': ', ':', ' #', '#', '"', "'", '\\', '[', ']', '{', '}', ','],
  ...['&a ', '*a', '<<: ', '!!int ', '? ', '|', '|-\n', '>', '\n---\n', '\n...\n', '%', '~', 'null', 'yes', '0755'],
  ...['.inf', '{}', '[]', '\0', '\u001b[2J', '\ufeff', '\u2028', '\u00a0', 'é', '😀', '__proto__', '\n  # c\n'],
];

export function mutateText(text, { below, pick }) {
  const at = below(text.length + 1);
  const lines = text.split('\n');
  const line = below(lines.length);
  const withLine = (...others) => lines.toSpliced(line, 1, ...others).join('\n');
  return pick([
    () => text.slice(0, at) + pick(TOKENS) + text.slice(at),
    () => text.slice(0, at) + pick(TOKENS) + text.slice(at + 1 + below(8)),
    () => text.slice(0, at) + text.slice(at + 1 + below(4)),
    () => text.slice(0, at),
    () => withLine(),
    () => withLine(lines[line], pick(lines)),
    () => withLine(lines[line] + pick(TOKENS)),
    () => withLine(' '.repeat(below(8)) + lines[line].trimStart()),
    () => withLine(lines[line].replace(/^ */, (spaces) => spaces + pick(TOKENS))),
    () => withLine(lines[line].replace(/: .*/, () => `: ${pick(TOKENS)}${pick(['', ...TOKENS])}`)),
  ])();
}

const KEYS = ['__proto__', 'constructor', 'toString', 'length', '', 'matchLabels', 'matchExpressions', 'a/b~c', '"\\'];
const VALUES = [
  ...[
    null,
    true,
    false,
    0,
    -1,
    1.5,
    1e308,
    2 ** 53,
    [],
    {},
    [null],
    [[]],
    [{}],
    [1, 'a'],
    { a: null },
    { a: { b: 1 } },
  ],
  ...[
    '',
    ' ',
    '*',
    'true',
    '0s',
    '-1h',
    '9'.repeat(400),
    '(a+)+$',
    '\u001b[2J\n',
    '\ud800',
    'constructor',
    '__proto__',
  ],
  ...['x'.repeat(20_000), '{"a":', 'In', 'NotIn', 'Exists', { toString: 1, valueOf: 1 }, { constructor: 'a' }],
  { matchExpressions: [{ key: 'a', operator: 'In', values: [] }] },
  { matchExpressions: [{ key: 'a', operator: 'NotIn', values: [null, 1] }, null] },
];

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** Changes one place in a JSON value, in place. */
export function mutateValue(root, { pick }) {
  const places = placesIn(root);
  if (places.length === 0) return;
  const [parent, key] = pick(places);
  const [otherParent, otherKey] = pick(places);
  const set = (name, value) =>
    Object.defineProperty(parent, name, {
      value: structuredClone(value),
      enumerable: true,
      writable: true,
      configurable: true,
    });
  pick([
    () => set(key, pick(VALUES)),
    () => set(key, pick(VALUES)),
    () => set(key, otherParent[otherKey]),
    () => set(key, [parent[key], parent[key]]),
    () => set(Array.isArray(parent) ? parent.length : pick(KEYS), pick([parent[key], pick(VALUES)])),
    () => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]),
  ])();
}
