import { expect, test } from 'vitest';
import { ANY_NEW_KEY, OpenQueries } from '../../../src/audit/open-queries.ts';
import { answers } from '../../../src/inventory/label-index.ts';
import { equalTo } from '../../../src/model/label-selector.ts';
import { seeded } from '../../harness/seeded.ts';

const entry = (labels) => ({ namespace: 'shop', name: 'web', labels, data: undefined });

test.each([1, 2, 3])('it names the objects that trying every query would, seed %i', (seed) => {
  const { pick, below } = seeded(seed);
  const some = (make) => Array.from({ length: below(3) }, make);
  const [key, value] = [() => pick(['app', 'team']), () => pick(['a', 'b', ''])];
  const term = () => ({ key: key(), operator: pick(['In', 'In', 'NotIn', 'Exists']), values: some(value) });
  const queries = Array.from({ length: 30 }, () => ({ selector: some(term) }));
  const [open, model] = [new OpenQueries(), new Map()];
  for (let step = 0; step < 500; step++) {
    const object = `object-${below(20)}`;
    const asked = some(() => pick(queries));
    model.set(object, asked);
    if (asked.length > 0) open.add(object, asked);
    else open.forget(object);
    const arrived = entry(Object.fromEntries(some(() => [key(), value()])));
    const expected = [...model.keys()].filter((each) => model.get(each).some((query) => answers(query, arrived)));
    expect(new Set(open.answeredBy(arrived, false))).toEqual(new Set(expected));
  }
});

test('an entry is not tried against queries for other labels', () => {
  const open = new OpenQueries();
  let tried = 0;
  const namespaces = { includes: () => ++tried > 0 };
  for (let at = 0; at < 1_000; at++) open.add(`object-${at}`, [{ namespaces, selector: [equalTo('app', `${at}`)] }]);
  expect([...open.answeredBy(entry({ app: '7' }), false)]).toEqual(['object-7']);
  expect(tried).toBe(1);
});

test('only an entry that brings a new key answers those that wait for one', () => {
  const open = new OpenQueries();
  open.add('waiting', [ANY_NEW_KEY]);
  expect([...open.answeredBy(entry({ app: 'a' }), false)]).toEqual([]);
  expect([...open.answeredBy(entry({ app: 'a' }), true)]).toEqual(['waiting']);
});
