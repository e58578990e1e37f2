import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { differences } from '../../../src/testing/expectations.ts';
import { admissionReview, applyPatch, loadObjects, parseObjects } from '../../../src/testing/index.ts';
import { scratch } from '../../harness/scratch.ts';

const ingress = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name: 'a' },
  spec: { list: [1, 2] },
};

test('admissionReview fills in what the API server would, and leaves its argument alone', () => {
  expect(
    admissionReview(ingress, { namespace: 'shop', oldObject: ingress, fieldManager: 'helm' }).request,
  ).toMatchObject({
    operation: 'UPDATE',
    namespace: 'shop',
    resource: { group: 'networking.k8s.io', version: 'v1', resource: 'ingresses' },
    object: { metadata: { namespace: 'shop' } },
    oldObject: { metadata: { namespace: 'shop' } },
    options: { kind: 'UpdateOptions', fieldManager: 'helm' },
  });
  expect(ingress.metadata).toEqual({ name: 'a' });
});

test('a cluster-scoped object gets no namespace, whether Kubernetes or a CRD beside it says so', () => {
  const text = `
{apiVersion: v1, kind: Namespace, metadata: {name: a, namespace: b}}
---
{apiVersion: a.io/v1, kind: Zone, metadata: {name: a}}
---
{apiVersion: b.io/v1, kind: Zone, metadata: {name: a}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.a.io}
spec: {group: a.io, names: {kind: Zone}, scope: Cluster}`;
  expect(parseObjects(text).map(({ metadata }) => metadata.namespace)).toEqual([
    undefined,
    undefined,
    'default',
    undefined,
  ]);
});

test('broken text and files throw with their line', async () => {
  expect(() => parseObjects('a: 1\nb: *c')).toThrow('<text>:2:');
  await expect(loadObjects([scratch({ 'a.yaml': 'kind: A\nmetadata: {}' })])).rejects.toThrow(/a.yaml:1: .*apiVersion/);
});

describe('applyPatch', () => {
  const patched = (...operations) => applyPatch(ingress, { patch: btoa(JSON.stringify(operations)) });

  test.each([
    [
      { op: 'add', path: '/spec/a~1b~0', value: 1 },
      { list: [1, 2], 'a/b~': 1 },
    ],
    [{ op: 'add', path: '/spec/list/-', value: 3 }, { list: [1, 2, 3] }],
    [{ op: 'add', path: '/spec/list/0', value: 3 }, { list: [3, 1, 2] }],
    [{ op: 'replace', path: '/spec/list/1', value: 3 }, { list: [1, 3] }],
    [{ op: 'remove', path: '/spec/list' }, {}],
  ])('applies %j to a copy', (operation, spec) => {
    expect(patched(operation).spec).toEqual(spec);
    expect(ingress.spec).toEqual({ list: [1, 2] });
  });

  test.each(['/spec/a', '/spec/list/2', '/a/b', '/__proto__/toString'])('refuses to replace %s', (path) => {
    expect(() => patched({ op: 'replace', path, value: 1 })).toThrow('no such place');
  });
});

test('expectations are met in any order, each by a finding of its own', () => {
  const findings = ['a', 'b', 'c'].map((path) => ({ rule: 'r', severity: 'warn', path, message: path, fix: '' }));
  const expected = [{ rule: 'r' }, { rule: 'r', path: 'a' }, { rule: 'r', contains: 'b' }];
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  const holds = (someExpected, someFindings) => {
    expect(differences(someExpected, someFindings)).toEqual([]);
    expect(differences([...someExpected, { rule: 'r' }], someFindings)).toEqual(['missing:    r']);
    expect(differences(someExpected.slice(1), someFindings)).toEqual([expect.stringMatching(/^unexpected/)]);
  };
  fc.assert(fc.property(shuffled(expected), shuffled(findings), holds), { seed: 7 });
});
