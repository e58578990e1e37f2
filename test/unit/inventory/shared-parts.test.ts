import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SharedParts } from '../../../src/inventory/shared-parts.ts';

test('a shared copy is the same JSON, whatever came before it', () => {
  const parts = new SharedParts();
  const property = fc.property(fc.json(), (json) => {
    expect(JSON.stringify(parts.share(JSON.parse(json)))).toBe(JSON.stringify(JSON.parse(json)));
  });
  fc.assert(property, { seed: 8, numRuns: 2_000, examples: [['{"__proto__":{"a":"1"}}'], ['"[]"'], ['[]']] });
});

test('equal parts of different values are held once', () => {
  const parts = new SharedParts();
  const [a, b] = ['a', 'b'].map((name) => parts.share({ name, ports: ['http'] }));
  expect(a.ports).toBe(b.ports);
});
