import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatSelector } from '../../../src/model/label-selector.ts';
import { CelCompiler } from '../../../src/policy/cel.ts';
import { celFunctions, REPLACED_BUILT_INS } from '../../../src/policy/cel-functions.ts';
import { parseGoBool, parseGoDuration, parseGoInt } from '../../../src/policy/cel-go.ts';
import { parseSelectorText } from '../../../src/policy/cel-selector.ts';
import { packagePath } from '../../../src/policy/package-root.ts';

const SEEDED = { seed: 4, numRuns: 500 };
const cel = new CelCompiler(['x']);
const source = {
  defer: (compile) => compile,
  fail(_field, reason) {
    throw new Error(reason);
  },
};
const evaluate = (text, x) => cel.compile(source, 'when', text)({ x });

describe('Go durations', () => {
  test.each(
    Object.entries({
      0: 0,
      '-0': 0,
      '+5s': 5,
      '-5s': -5,
      '1h30m': 5400,
      '1.5h': 5400,
      '.5m': 30,
      '5.s': 5,
      '1m1m': 120,
    }),
  )('%s is %d s', (text, seconds) => expect(parseGoDuration(text)).toBe(seconds));

  test.each(['', '5', '00', '-', 's', '.s', '1d', '5S', ' 5s', '5s ', '5s\n', '1h 30m', '1h-5m', '1e3s', '2562048h'])(
    '%j is refused',
    (text) => expect(parseGoDuration(text)).toBeUndefined(),
  );

  test('any run of terms is their sum, and no stray character is skipped', () => {
    const units = Object.entries({ ns: 1e-9, us: 1e-6, µs: 1e-6, μs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 });
    const terms = fc.array(fc.tuple(fc.nat(99_999), fc.constantFrom(...units)), { minLength: 1, maxLength: 5 });
    const property = fc.property(terms, fc.nat(), fc.constantFrom(' ', 'd', ',', '\n'), (parts, at, stray) => {
      const text = parts.map(([amount, [unit]]) => `${amount / 100}${unit}`).join('');
      const seconds = parts.reduce((sum, [amount, [, size]]) => sum + (amount / 100) * size, 0);
      expect(parseGoDuration(text)).toBeCloseTo(seconds, 6);
      const cut = at % (text.length + 1);
      expect(parseGoDuration(text.slice(0, cut) + stray + text.slice(cut))).toBeUndefined();
    });
    fc.assert(property, SEEDED);
  });
});

test('Go booleans are twelve spellings and no others', () => {
  expect(['1', 't', 'T', 'true', 'True', 'TRUE'].map(parseGoBool)).toEqual(Array(6).fill(true));
  expect(['0', 'f', 'F', 'false', 'False', 'FALSE'].map(parseGoBool)).toEqual(Array(6).fill(false));
  for (const text of ['', 'yes', 'no', 'on', 'off', 'tRUE', ' true', '2']) expect(parseGoBool(text)).toBeUndefined();
});

test('Go integers are decimal and fit 64 bits', () => {
  const property = fc.property(fc.bigInt(-(2n ** 64n), 2n ** 64n), fc.nat(30), (value, zeros) => {
    const text = `${value < 0n ? '-' : '+'}${'0'.repeat(zeros)}${value < 0n ? -value : value}`;
    expect(parseGoInt(text)).toBe(value >= -(2n ** 63n) && value < 2n ** 63n ? value : undefined);
  });
  fc.assert(property, SEEDED);
  for (const text of ['', '1.5', '0x10', '1_0', ' 1', '1\n', '--1']) expect(parseGoInt(text)).toBeUndefined();
});

test('a selector reads back from its text', () => {
  const key = fc.constantFrom('app', 'in', 'example.com/a-b_c');
  const values = fc.uniqueArray(fc.constantFrom('a', 'notin', 'v1.2', ''), { minLength: 1 });
  const requirement = fc.oneof(
    fc.record({ key, operator: fc.constantFrom('In', 'NotIn'), values }),
    fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist'), values: fc.constant([]) }),
  );
  const property = fc.property(fc.array(requirement), (selector) => {
    expect(parseSelectorText(formatSelector(selector))).toEqual(selector);
  });
  fc.assert(property, SEEDED);
  for (const text of ['a,', ',a', 'a in (b', 'a=b=c', 'a b', `${'a,'.repeat(40)}a`]) {
    expect(parseSelectorText(text), text).toBeUndefined();
  }
});

const script = '# -off=true\nexec sync \\\n  -allow="*" -allow=\'a b\' --interval 5s -bare -last=1 -last=2';
const shell = { command: ['/bin/sh', '-ec', script] };

test.each([
  ["flags(x, 'allow')", shell, ['*', 'a b']],
  ["['interval', 'bare', 'last', 'off'].map(name, flag(x, name, 'unset'))", shell, ['5s', 'true', '2', 'unset']],
  ['commandWords(x)', { command: ['run'], args: ['a b'] }, ['run', 'a b']],
  [
    'x.map(i, imageVersion(i))',
    ['a:v1.2.3', 'r:5000/a:0.4.0-ubi@sha256:1', 'a:latest', 'a:1.2'],
    ['1.2.3', '0.4.0', '', ''],
  ],
  ["x.map(v, versionIn(v, '<0.5.0'))", ['0.4.9', '0.26.0', ''], [true, false, false]],
  [
    "[field(x, 'a.b', 0), field(x, 'a.b', ''), field(x, 'a.b.c', 7), field(x, 'n', 1.5)]",
    { a: { b: 2 }, n: null },
    [2n, '', 7n, 1.5],
  ],
  ["fields(x, 'a[].b[]')", { a: [{ b: [1, null] }, 'odd', { b: [2] }] }, [1, 2]],
  ['listsIn(x)', { a: [{ b: [1] }] }, [[{ b: [1] }], [1]]],
  ['x.map(v, fingerprint(v) == fingerprint(x[0]))', [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }], [true, true, false]],
  [
    "x.map(n, nameListMatches('a, team-.*,(', n))",
    ['a', 'ab', 'team-1', 'x-team-1', '('],
    [true, false, true, false, false],
  ],
  ["[selects('', x), selects('a!=b', x), selects('(', x), selects(null, x)]", { a: 'b' }, [true, false, false, false]],
  [
    "selects(x, {'a': 'b'})",
    { matchLabels: { a: 'b' }, matchExpressions: [{ key: 'c', operator: 'DoesNotExist' }] },
    true,
  ],
  ["[parseJson('{\"a\":1}').a, parseJson('{')]", null, [1, null]],
  ['x.map(s, timeSpan(s))', [0.25, 90, 300, 5400, 7_776_000], ['250 ms', '90 s', '5 min', '1.5 h', '90 d']],
  ["[sum([1, 2.5]), annotationPath('a.io/b')]", null, [3.5, 'metadata.annotations["a.io/b"]']],
])('%s', (text, x, result) => {
  expect(evaluate(text, x)).toEqual(result);
});

// On a backtracking engine each of these would outlast the test run.
test('patterns and durations from an object cannot make evaluation backtrack', () => {
  expect(evaluate("x.matches('^(a+)+$')", `${'a'.repeat(200)}!`)).toBe(false);
  expect(evaluate("nameListMatches('(a|aa)+b', x)", 'a'.repeat(200))).toBe(false);
  expect(() => evaluate('duration(x)', '1'.repeat(200_000))).toThrow('not a duration');
  expect(() => evaluate("'a'.matches(x)", '(a{1000}){1000}')).toThrow('too large');
});

test('docs/churn.md describes every function', () => {
  const page = readFileSync(packagePath('docs/churn.md'), 'utf8');
  const names = Object.keys(celFunctions()).map((signature) => /(\w+)\(/.exec(signature)[1]);
  const internal = [...REPLACED_BUILT_INS.values()];
  expect(names.filter((name) => !internal.includes(name) && !page.includes(`\`${name}(`))).toEqual([]);
});
