import fc from 'fast-check';
import { shapesIn } from '../../../src/cluster/openapi-shapes.ts';
import { widgetCrd } from '../../cluster/managed-fields/objects.ts';

export const SEEDED = { seed: 5, numRuns: 200 };

const { properties } = widgetCrd().spec.versions[0].schema.openAPIV3Schema;
const kind = { group: 'example.com', version: 'v1', kind: 'Widget' };
const metadata = { properties: { finalizers: { items: {}, 'x-kubernetes-list-type': 'set' } } };
const Widget = { properties: { ...properties, metadata }, 'x-kubernetes-group-version-kind': [kind] };
const paths = { '/widgets/{name}/status': { patch: { 'x-kubernetes-group-version-kind': kind } } };

export const WIDGET_SHAPE = shapesIn({ paths, components: { schemas: { Widget } } }, 'example.com/v1').get('Widget');

// Few values, so that two objects often share a field.
const word = fc.constantFrom('a', 'b', '__proto__', '.', 'f:a', '<"é\\>', '10', '9');
const words = fc.array(word, { maxLength: 3 });
const textMap = fc.dictionary(word, word, { maxKeys: 3, noNullPrototype: true });
const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const route = fc.record(
  { host: word, port: fc.constantFrom(80, 443, 1000), backend: word },
  { requiredKeys: ['host'] },
);
const manyOptions = fc
  .tuple(textMap, fc.integer({ min: 30, max: 40 }))
  .map(([own, count]) => ({ ...own, ...Object.fromEntries(Array.from({ length: count }, (_, n) => [`k${n}`, 'v'])) }));

export const widgets = fc
  .record({
    metadata: some({ labels: textMap, finalizers: words }),
    spec: some({
      routes: fc.array(route, { maxLength: 4 }),
      tags: words,
      steps: words,
      limits: textMap,
      options: fc.oneof(textMap, manyOptions),
      free: fc.dictionary(word, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }),
    }),
  })
  .map(({ metadata, spec }) => ({
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'w', ...metadata },
    spec,
  }))
  .map((object) => JSON.parse(JSON.stringify(object)));

export const withMetadata = (object, more) => ({ ...object, metadata: { ...object.metadata, ...more } });

export const annotated = (object, more) =>
  withMetadata(object, { annotations: { ...object.metadata.annotations, ...more } });

export const pathOf = (field) => (field.parent ? `${pathOf(field.parent)}/${field.step}` : '');

export const pathsOf = (fields) => Array.from(fields, pathOf).sort();
