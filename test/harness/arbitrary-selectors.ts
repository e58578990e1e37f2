import fc from 'fast-check';

/** Few keys and values, so that terms collide. `constructor` is a valid key that every JavaScript object seems to have. */
export const KEYS = ['app', 'example.com/tier', 'constructor'];
export const VALUES = ['a', 'b', 'A', ''];

const key = fc.constantFrom(...KEYS);
const value = fc.constantFrom(...VALUES);

export const arbitraryLabels = fc.array(fc.tuple(key, value), { maxLength: 4 }).map(Object.fromEntries);

export const arbitrarySelector = fc.array(
  fc.oneof(
    fc.record({
      key,
      operator: fc.constantFrom('In', 'NotIn'),
      values: fc.array(value, { minLength: 1, maxLength: 3 }),
    }),
    fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist'), values: fc.constant([]) }),
  ),
  { maxLength: 4 },
);

/** Every labelling that such a selector can tell apart: each key absent, at each value, or at one that no term names. */
export function everyLabelling() {
  return KEYS.reduce(
    (partial, name) =>
      partial.flatMap((labels) => [labels, ...[...VALUES, 'z'].map((v) => ({ ...labels, [name]: v }))]),
    [{}],
  );
}
