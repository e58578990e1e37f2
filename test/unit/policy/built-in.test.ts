import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { isPattern } from '../../../src/model/kind.ts';
import { compilePolicies, loadPolicies } from '../../../src/policy/load-policies.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { readPolicyFolder } from '../../../src/policy/policy-files.ts';
import { PolicySet } from '../../../src/policy/policy-set.ts';
import { createEngine } from '../../../src/review/engine.ts';

const folder = packagePath('policies');

// Loaded as a user's files, they meet the meta-schema and nothing is deferred.
test('every built-in policy is valid by the meta-schema, and all of it compiles', () => {
  const files = readPolicyFolder(folder);
  const strict = compilePolicies(files).all.filter(({ builtIn }) => !builtIn);
  let compiled = 0;
  const counting = strict.map((policy) => ({
    ...policy,
    defer(compile) {
      compiled++;
      return policy.defer(compile);
    },
  }));
  createEngine({ policies: new PolicySet(counting) });
  expect(strict).toHaveLength(files.length);
  expect(compiled).toBeGreaterThan(0);
});

test('a policy for one kind is at <group>/<Kind>.yaml', () => {
  const own = loadPolicies().all.filter((policy) => !isPattern(policy) && !policy.file.includes('_any'));
  expect(own.map(({ file }) => relative(folder, file))).toEqual(
    own.map(({ group, kind }) => `${group || 'core'}/${kind}.yaml`),
  );
});
