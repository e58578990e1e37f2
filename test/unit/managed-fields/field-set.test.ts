import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Field } from '../../../src/checks/managed-fields/field.ts';
import { changedFields, fieldsOf, ownedBy, toFieldsV1 } from '../../../src/checks/managed-fields/field-set.ts';
import { shapesIn } from '../../../src/cluster/openapi-shapes.ts';
import { pathsOf, SEEDED, WIDGET_SHAPE, widgets } from './arbitraries.ts';

const fields = (object, top = new Field()) => fieldsOf(object, WIDGET_SHAPE.root, top);
const specTree = (spec) => toFieldsV1(fields({ spec }).keys())['f:spec'];

test.each([
  ['a map, key by key', { options: { a: 'x' } }, { '.': {}, 'f:a': {} }],
  ['an atomic map, whole', { limits: { a: 'x' } }, {}],
  ['a plain list, whole', { steps: ['a'] }, {}],
  ['a set, by value', { tags: ['a'] }, { '.': {}, 'v:"a"': {} }],
  [
    'a key that is left to its default',
    { routes: [{ host: 'a' }] },
    { '.': {}, 'k:{"host":"a","port":80}': { '.': {}, 'f:host': {} } },
  ],
  [
    'items that share a key, together',
    { routes: [{ host: 'a' }, { host: 'a' }] },
    { '.': {}, 'k:{"host":"a","port":80}': {} },
  ],
  ['content with no schema', { free: { a: { b: [{ c: 1 }] } } }, { '.': {}, 'f:a': { '.': {}, 'f:b': {} } }],
])('ownership divides %s', (_, spec, expected) => {
  expect(specTree(spec)).toEqual({ '.': {}, [`f:${Object.keys(spec)}`]: expected });
});

test("an object's identity has no owner", () => {
  const metadata = { name: 'a', namespace: 'b', uid: 'c', resourceVersion: '1', generation: 2, labels: { d: 'e' } };
  expect(pathsOf(fields({ apiVersion: 'v1', kind: 'Widget', metadata }).keys())).toEqual([
    '/f:metadata/f:labels',
    '/f:metadata/f:labels/f:d',
  ]);
});

test("steps come in the API server's order, with numbers by value", () => {
  const routes = [
    { host: 'b', port: 1 },
    { host: 'a', port: 1000 },
    { host: 'a', port: 443 },
  ];
  const tree = specTree({ tags: [], routes });
  expect(Object.keys(tree)).toEqual(['.', 'f:routes', 'f:tags']);
  expect(Object.keys(tree['f:routes'])).toEqual(['.', ...routes.toReversed().map((key) => `k:${JSON.stringify(key)}`)]);
});

test("Go's spelling of a key names the same field", () => {
  const top = new Field();
  const [owned] = ownedBy([{ fieldsV1: { 'f:spec': { 'f:tags': { 'v:"\\u003ca\\u0026"': {} } } } }], top);
  expect(fields({ spec: { tags: ['<a&'] } }, top).has(owned)).toBe(true);
});

test('any set of fields survives FieldsV1, and its text does not depend on their order', () => {
  const property = fc.property(widgets, fc.infiniteStream(fc.boolean()), (object, coins) => {
    const chosen = [...fields(object).keys()].filter(() => coins.next().value);
    const text = JSON.stringify(toFieldsV1(chosen));
    expect(pathsOf(ownedBy([{ fieldsV1: JSON.parse(text) }], new Field()))).toEqual(pathsOf(chosen));
    expect(JSON.stringify(toFieldsV1(chosen.toReversed()))).toBe(text);
  });
  fc.assert(property, SEEDED);
});

test('the order of keys and of a set changes no field', () => {
  const reordered = (value) => {
    if (Array.isArray(value)) return value.map(reordered);
    if (!(value instanceof Object)) return value;
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, item]) => [key, reordered(item)])
        .reverse(),
    );
  };
  const property = fc.property(widgets, (object) => {
    const [top, other] = [new Field(), reordered(object)];
    other.spec.tags?.reverse();
    expect(pathsOf(changedFields(fields(object, top), fields(other, top)))).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test('shapes follow references, cycles and patch strategies', () => {
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
  const merged = { 'x-kubernetes-patch-strategy': 'merge,retainKeys', 'x-kubernetes-patch-merge-key': 'name' };
  const schemas = {
    Node: {
      'x-kubernetes-group-version-kind': [{ group: '', version: 'v1', kind: 'Node' }],
      properties: { children: { items: { allOf: [ref('Node')] }, ...merged }, selector: ref('Selector') },
    },
    Selector: { 'x-kubernetes-map-type': 'atomic' },
  };
  const { root, hasStatus } = shapesIn({ components: { schemas } }, 'v1').get('Node');
  expect(hasStatus).toBe(false);
  expect(pathsOf(fieldsOf({ children: [{ name: 'a', selector: { b: 'c' } }] }, root, new Field()).keys())).toEqual([
    '/f:children',
    '/f:children/k:{"name":"a"}',
    '/f:children/k:{"name":"a"}/f:name',
    '/f:children/k:{"name":"a"}/f:selector',
  ]);
});
