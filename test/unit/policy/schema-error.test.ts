import { expect, test } from 'vitest';
import { formatPath } from '../../../src/model/field-path.ts';
import { SchemaCompiler } from '../../../src/policy/schema-compiler.ts';
import { describeErrors } from '../../../src/policy/schema-error.ts';

test.each([
  [{ title: 'name', pattern: '^a' }, 'b', 'spec is not a valid name'],
  [{ pattern: '^a' }, 'b', 'spec must match pattern "^a"'],
  [{ propertyNames: { title: 'name', pattern: '^a' } }, { 'b/c': 1 }, 'spec["b/c"] is a key that is not a valid name'],
  [{ items: { required: ['a'] } }, [{}], 'spec[0].a is required'],
  [{ additionalProperties: { enum: [1, 'a'] } }, { 0: 2 }, 'spec["0"] must be one of 1,"a"'],
  [{ additionalProperties: false }, { a: 1 }, 'spec.a is not a known field'],
])('%j on %j reads well', (schema, spec, sentence) => {
  const errors = new SchemaCompiler().compile({ properties: { spec: schema } })({ spec });
  expect(describeErrors(errors, { spec }).map(({ path, reason }) => `${formatPath(path)} ${reason}`)).toEqual([
    sentence,
  ]);
});
