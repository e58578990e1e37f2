import fc from 'fast-check';
import { expect, test } from 'vitest';
import { proveImpossible } from '../../../src/checks/selectors/impossibility.ts';
import { LabelIndex } from '../../../src/inventory/label-index.ts';
import { matches } from '../../../src/model/label-selector.ts';
import { arbitraryLabels, arbitrarySelector, everyLabelling } from '../../harness/arbitrary-selectors.ts';
import { agent, instance } from '../../harness/monitoring.ts';
import { verdicts } from './judge.ts';

const namespace = fc.constantFrom('one', 'two', 'three');

test('"can never match" agrees with brute force', () => {
  const labellings = everyLabelling();
  const agrees = fc.property(arbitrarySelector, (selector) => {
    expect(proveImpossible(selector) === undefined).toBe(labellings.some((labels) => matches(labels, selector)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 5000 });
});

test('the index agrees with a scan after any sets and deletes', () => {
  const change = fc.record({ namespace, name: fc.constantFrom(...'abcde'), labels: fc.option(arbitraryLabels) });
  const scope = fc.option(fc.array(namespace, { maxLength: 3 }), { nil: undefined });
  const ids = (entries) => entries.map((entry) => `${entry.namespace}/${entry.name}`).sort();
  const changes = fc.array(change, { maxLength: 40, size: 'max' });
  const agrees = fc.property(changes, arbitrarySelector, scope, (history, selector, namespaces) => {
    const index = new LabelIndex();
    for (const entry of history) {
      if (entry.labels) index.set(entry);
      else index.delete(entry.namespace, entry.name);
    }
    const stored = [...new Map(history.map((entry) => [ids([entry])[0], entry])).values()].filter((e) => e.labels);
    const scanned = stored.filter((e) => (namespaces?.includes(e.namespace) ?? true) && matches(e.labels, selector));
    expect(ids(index.select({ selector, namespaces }))).toEqual(ids(scanned));
    expect(index.size).toBe(stored.length);
  });
  fc.assert(agrees, { seed: 2, numRuns: 3000 });
});

test('a parent is denied just when it selects no child, and a child warned just when it is not selected', async () => {
  const children = fc.array(fc.record({ namespace, labels: arbitraryLabels }), { maxLength: 3 });
  const labelled = fc.record({ one: arbitraryLabels, two: arbitraryLabels, three: arbitraryLabels });
  const scope = fc.option(arbitrarySelector, { nil: undefined });
  const agrees = fc.asyncProperty(arbitrarySelector, scope, children, labelled, async (terms, reach, kids, spaces) => {
    fc.pre(!proveImpossible(terms) && !proveImpossible(reach ?? []));
    const parent = agent('main', '', { namespace: 'one' });
    const instanceNamespaceSelector = reach && { matchExpressions: reach };
    parent.spec.logs = { instanceSelector: { matchExpressions: terms }, instanceNamespaceSelector };
    const instances = kids.map((metadata, n) => instance(`logs-${n}`, '', metadata));
    const namespaces = Object.entries(spaces).map(([name, labels]) => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name, labels },
    }));
    const objects = [parent, ...instances, ...namespaces];
    const selected = ({ metadata }) =>
      matches(metadata.labels, terms) &&
      (reach ? matches(spaces[metadata.namespace], reach) : metadata.namespace === 'one');
    expect(await verdicts(parent, { objects })).toEqual(instances.some(selected) ? [] : ['deny selector/no-match']);
    for (const child of instances) {
      expect(await verdicts(child, { objects })).toEqual(selected(child) ? [] : ['warn selector/unselected']);
    }
  });
  await fc.assert(agrees, { seed: 3, numRuns: 1000 });
});
