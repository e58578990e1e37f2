import { Environment } from '@marcbachmann/cel-js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gate } from '../../../src/checks/churn/gate.ts';
import { gateCondition } from '../../../src/checks/churn/gate-condition.ts';
import { webhooksFor } from '../../../src/cluster/webhook-entry.ts';
import { builtIn, reviewer, SEEDED, widget, writeOf } from './fixtures.ts';

const cel = new Environment({ unlistedVariablesAreDyn: true });
const some = (...values) => fc.option(fc.subarray(values, { minLength: 1 }), { nil: undefined });
const paths = ['spec.a', 'spec.a.b', 'metadata.labels["x.io/owner"]'];
const gates = fc.record({
  annotations: some('x.io/sync', 'x.io/meta-*', { key: 'x.io/options', contains: 'a"b' }),
  fields: some(...paths),
  changed: some(...paths),
  writers: some('robot'),
});
const sparse = (model) => fc.record(model, { requiredKeys: [] });
const text = fc.constantFrom('', 'one', 'a"b,c');
const odd = fc.constantFrom(null, 'text', ['b'], {});
const widgets = fc
  .tuple(
    sparse({
      annotations: sparse({ 'x.io/sync': text, 'x.io/meta-a': text, 'x.io/options': text, other: text }),
      labels: sparse({ 'x.io/owner': text }),
    }),
    sparse({ spec: fc.oneof(odd, sparse({ a: fc.oneof(odd, sparse({ b: text })) })) }),
  )
  .map((parts) => widget(...JSON.parse(JSON.stringify(parts))));
const writes = fc.record({
  oldObject: fc.option(widgets, { nil: undefined }),
  user: fc.constantFrom('alice', 'system:serviceaccount:ci:robot'),
  fieldManager: fc.constantFrom(undefined, 'kubectl', 'robot'),
});

test("a gate's match condition never fails, and passes exactly the writes that the gate does", () => {
  const property = fc.property(gates, widgets, writes, (definition, object, write) => {
    const gate = new Gate(definition);
    const { oldObject = null, user, fieldManager } = write;
    const request = { userInfo: { username: user }, options: fieldManager ? { fieldManager } : {} };
    const passes = cel.evaluate(gateCondition(gate) ?? 'true', { object, oldObject, request });
    expect(passes).toBe(gate.holds({ object, admission: writeOf(write) }));
  });
  fc.assert(property, { ...SEEDED, numRuns: 2_000 });
});

function validating(failurePolicy, engine = reviewer().engine) {
  const settings = { address: { url: 'https://127.0.0.1' }, failurePolicy, timeoutSeconds: 5, exemptNamespaces: [] };
  const facts = { engine, token: 'a', caBundle: '', resourceOf: (kind) => builtIn.resourceOf(kind) };
  return webhooksFor('validate', settings, facts);
}

const coversEveryKind = ({ rules }) => rules.some(({ apiGroups }) => apiGroups.includes('*'));

test('failing open takes one webhook, and failing closed never covers the kinds that only churn concerns', () => {
  expect(validating('Ignore').map(coversEveryKind)).toEqual([true]);
  expect(validating('Fail').filter(coversEveryKind)).toMatchObject([{ failurePolicy: 'Ignore' }]);
});
