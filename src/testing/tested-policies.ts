import { realpathSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { findFiles } from '../manifests/find-files.ts';
import { compilePolicies } from '../policy/load-policies.ts';
import { packagePath } from '../policy/package-root.ts';
import { isPolicyTestFile, type PolicyFile, readPolicyFile, readPolicyFolder } from '../policy/policy-files.ts';
import type { PolicySet } from '../policy/policy-set.ts';

/** The built-in policies, those in `folders`, and those beside the cases at `paths`. No file is loaded twice. */
export function loadTestedPolicies(paths: readonly string[], folders: readonly string[]): PolicySet {
  const builtIn = realpathSync(packagePath('policies')) + sep;
  const files = new Map<string, PolicyFile>();
  for (const policy of [...folders.flatMap(readPolicyFolder), ...policiesBeside(paths)]) {
    const identity = realpathSync(policy.file);
    if (!identity.startsWith(builtIn)) files.set(identity, policy);
  }
  return compilePolicies([...files.values()]);
}

function policiesBeside(paths: readonly string[]): PolicyFile[] {
  return findFiles(paths.map((path) => (isPolicyTestFile(path) ? dirname(path) : path)))
    .files.filter(({ path, named }) => !named && !isPolicyTestFile(path))
    .map(({ path }) => readPolicyFile(path))
    .filter(({ text }) => text.includes('x-kubevet'));
}
