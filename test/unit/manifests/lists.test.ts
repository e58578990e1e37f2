import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { parseManifests } from '../../../src/manifests/parse-manifests.ts';

const items = Array.from({ length: 600 }, (_, position) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: `c${position}` },
  data: { list: '- a\nitems:\n- b\n', marker: `m${position}`, tab: position % 7 ? '' : '\t' },
}));
const list = { apiVersion: 'v1', items, kind: 'List', metadata: { resourceVersion: '' } };
const indented = dump(list);
const flush = indented.replace(/^ {2}(?!resourceVersion)/gm, '');

describe.each([
  ['as kubectl prints it', flush],
  ['indented', indented],
  ['after another document, with comments', `# a\n---\n${flush.replaceAll('\n- ', '\n# b\n\n- ')}`],
  ['with an alias between items', flush.replace('kind: C', 'kind: &k C').replace(/kind: ConfigMap/g, 'kind: *k')],
  ['in JSON', JSON.stringify(list, null, 4)],
  ['in JSON with another list', JSON.stringify({ other: [{}], ...list }, null, 4)],
])('a long List %s', (_, text) => {
  const { manifests, errors } = parseManifests('a', text);

  test('gives its items', () => {
    expect(errors).toEqual([]);
    expect(manifests.map(({ object }) => object)).toEqual(items);
  });

  test('gives the lines of their fields', () => {
    const lines = text.split('\n');
    for (const position of [0, 1, 7, 599]) {
      const { line, text: source } = manifests[position].locate(['data', 'marker']);
      expect(lines[line - 1]).toMatch(new RegExp(`m${position}\\b`));
      expect(source).toBe(lines[line - 1]);
    }
  });
});

test('a quoted string in an item may hold a line that looks like the next item', () => {
  const { manifests } = parseManifests('a', flush.replace('marker: m5\n', 'marker: "x\n- y: z"\n'));
  expect(manifests).toHaveLength(600);
  expect(manifests[5].object.data.marker).toBe('x - y: z');
});

test.each([
  ['a short List', flush],
  ['a List past the limit on a document', flush.replaceAll('marker:', `pad: ${'x'.repeat(15_000)}\n    marker:`)],
])('a fault in %s has its line', (_, whole) => {
  const text = whole.replace('marker: m500', 'marker: *m500');
  const line = text.split('\n').findIndex((written) => written.includes('*m500')) + 1;
  expect(parseManifests('a', text).errors).toMatchObject([{ line, message: expect.stringContaining('no anchor') }]);
});

test.each(['', 'metadata: {}\n'])('a List whose kind is misspelt is an error, not one sound object: %#', (metadata) => {
  const { manifests, errors } = parseManifests('a', `apiVersion: v1\nkind: list\n${metadata}items: [{}]\n`);
  expect(manifests).toEqual([]);
  expect(errors).toMatchObject([{ line: 2, message: expect.stringContaining('kind must end in "List"') }]);
});
