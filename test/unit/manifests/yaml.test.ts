import { describe, expect, test } from 'vitest';
import { MAX_DEPTH } from '../../../src/manifests/limits.ts';
import { parseManifests } from '../../../src/manifests/parse-manifests.ts';
import { readManifests } from '../../../src/manifests/read-manifests.ts';
import { scratch } from '../../harness/scratch.ts';
import { FILES, REFUSED, SCALARS, STRUCTURES, widget } from './readings.ts';

const parse = (text) => parseManifests('a.yaml', text);

function specOf(text) {
  const { manifests, errors } = parse(text);
  expect(errors).toEqual([]);
  return manifests[0].object.spec;
}

describe('reads as kubectl does', () => {
  test.each(SCALARS)('the scalar %s', (text, value) => {
    expect(specOf(widget(`a: ${text}`))).toEqual({ a: value });
  });

  test.each(STRUCTURES)('%s', (_, text, spec) => {
    expect(specOf(widget(text))).toEqual(spec);
  });

  test.each(FILES)('%s', async (_, content, count) => {
    const { manifests, errors } = await readManifests([scratch({ 'a.yaml': content })]);
    expect(errors).toEqual([]);
    expect(manifests.map(({ object }) => [object.kind, object.spec])).toEqual(
      Array(count).fill(['Widget', { a: 'é' }]),
    );
  });

  test.each(REFUSED)('refuses %s', (...[, text, line, reason]) => {
    expect(parse(widget(text)).errors).toEqual([{ file: 'a.yaml', line, message: expect.stringContaining(reason) }]);
  });
});

test.each([
  ['a Markdown fence', `\`\`\`yaml\n${widget('a: 1')}\`\`\`\n`, 1, 'Markdown fence'],
  ['a no-break space', widget('a: 1').replace('kind: ', 'kind:\u00a0'), 2, 'no-break space'],
  ['a comment in JSON', '{\n  "kind": "A",\n  // why\n  "apiVersion": "v1"\n}', 3, 'comments'],
  ['a comment above JSON', '// why\n{\n  "kind": "A",\n  "apiVersion": "v1"\n}', 1, 'comments'],
])('%s is named as the cause', (...[, text, line, reason]) => {
  expect(parse(text).errors).toMatchObject([{ line, message: expect.stringContaining(reason) }]);
});

test('a %YAML directive changes nothing', () => {
  expect(specOf(`%YAML 1.2\n---\n${widget('a: yes')}`)).toEqual({ a: true });
});

test('a broken document is placed in the file and hides no other', () => {
  const { manifests, errors } = parse([widget('a: 1'), widget('a: *x'), widget('a: 3')].join('---\n'));
  expect(manifests.map(({ object, line }) => [object.spec.a, line])).toEqual([
    [1, 1],
    [3, 15],
  ]);
  expect(errors).toMatchObject([{ line: 13 }]);
});

describe('limits', () => {
  const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
  const json = (spec) => `{"apiVersion":"v1","kind":"Widget","metadata":{},"spec":${spec}}`;
  const chain = (length, item) =>
    Array.from({ length }, (_, step) => `a${step + 1}: &a${step + 1} ${item(`*a${step}`)}`).join('\n');

  test.each([
    ['YAML', (depth) => widget(nested(depth - 1))],
    ['JSON', (depth) => json(nested(depth - 1))],
    ['aliases', (depth) => widget(`a0: &a0 1\n${chain(depth - 2, (alias) => `[${alias}]`)}`)],
  ])('nesting in %s', (_, build) => {
    expect(parse(build(MAX_DEPTH)).errors).toEqual([]);
    for (const depth of [MAX_DEPTH + 1, 100_000]) expect(parse(build(depth)).errors[0].message).toMatch(/nested more/);
  });

  test.each([
    ['lists', `a0: &a0 x\n${chain(30, (alias) => `[${Array(9).fill(alias)}]`)}`],
    ['merges', `a0: &a0 {k: x}\n${chain(60, (alias) => `{<<: [${alias}, ${alias}]}`)}`],
    ['long text', `a: &a ${'x'.repeat(100_000)}\nb: [${Array(1000).fill('*a')}]`],
  ])('aliases that multiply %s', (_, spec) => {
    expect(parse(widget(spec)).errors[0].message).toMatch(/aliases expand past/);
  });

  test('the documents of a file share the allowance for aliases', () => {
    const document = widget(`a0: &a0 x\n${chain(5, (alias) => `[${Array(10).fill(alias)}]`)}`);
    expect(parse(document).errors).toEqual([]);
    expect(parse(Array(100).fill(document).join('---\n')).errors).toHaveLength(1);
  });

  test('thousands of ordinary merges are fine', () => {
    const uses = '- {<<: *common, name: x}\n'.repeat(20_000);
    expect(specOf(widget(`common: &common {app: shop, team: a, tier: web}\nuses:\n${uses}`)).uses).toHaveLength(20_000);
  });
});
