import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadPolicies } from '../../../src/policy/load-policies.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { readCases } from '../../../src/testing/read-cases.ts';
import { runCase } from '../../../src/testing/run-case.ts';

const folder = packagePath('policies');
const policies = loadPolicies();
const { cases, errors } = await readCases([folder]);

test('every built-in case file is valid', () => {
  expect(errors).toEqual([]);
});

for (const file of new Set(cases.map((found) => found.file))) {
  describe(relative(folder, file), () => {
    for (const found of cases.filter((other) => other.file === file)) {
      test(found.name, async () => {
        expect(await runCase(found, policies)).toEqual([]);
      });
    }
  });
}
