import { expect, test } from 'vitest';
import { LabelIndex, VALUES_TO_FILTER } from '../../../src/inventory/label-index.ts';
import { ValueFilter } from '../../../src/inventory/value-filter.ts';
import { seeded } from '../../harness/seeded.ts';

test.each([1, 2])('hasValue is exact while a key gains and loses thousands of values, seed %i', (seed) => {
  const { below } = seeded(seed);
  const [index, held] = [new LabelIndex(), new Map()];
  const wrong = [];
  for (let step = 0; step < 20 * VALUES_TO_FILTER; step++) {
    const [name, value] = [`object-${below(2 * VALUES_TO_FILTER)}`, `value-${step}`];
    const replaced = held.get(name);
    index.set({ namespace: 'shop', name, labels: { app: value }, data: undefined });
    held.set(name, value);
    const other = held.get(`object-${below(2 * VALUES_TO_FILTER)}`) ?? value;
    const isRight = index.hasValue('app', value) && index.hasValue('app', other);
    if (!isRight || (replaced && index.hasValue('app', replaced))) wrong.push(step);
  }
  expect(index.countValues('app')).toBeGreaterThan(VALUES_TO_FILTER);
  expect(wrong).toEqual([]);
});

test('the filter turns away nine in ten values that it lacks', () => {
  const values = Array.from({ length: 10_000 }, (_, at) => `checkout-${at}`);
  const filter = new ValueFilter(values, values.length);
  expect(values.filter((value) => filter.mayHave(`${value}x`)).length).toBeLessThan(1_000);
});
