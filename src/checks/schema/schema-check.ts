import { isDeepStrictEqual } from 'node:util';
import { formatPath, valueAt } from '../../model/field-path.ts';
import { versionOf } from '../../model/kind.ts';
import type { KubeObject } from '../../model/kube-object.ts';
import { excerpt } from '../../model/text.ts';
import type { Policy } from '../../policy/policy.ts';
import { perKind } from '../../policy/policy-set.ts';
import { TOO_MANY_FAULTS } from '../../policy/schema-compiler.ts';
import { describeErrors, type SchemaProblem } from '../../policy/schema-error.ts';
import { type Check, type CheckSetup, NOTHING_FOUND, type Violation } from '../check.ts';

export function createSchemaCheck({ policies }: CheckSetup): Check {
  const withSchema = perKind((kind) => policies.forKind(kind).filter((policy) => policy.validator));
  return {
    stage: 'validate',
    needs: [],
    interests: policies.all
      .filter((policy) => policy.validator)
      .map(({ group, kind }) => ({ group, kind, operations: ['CREATE', 'UPDATE'] })),
    run({ kind, object, admission }) {
      const problems = problemsIn(object, withSchema(kind));
      if (problems.length === 0) return NOTHING_FOUND;
      const old = admission?.oldObject;
      const stored = new Set(old && problemsIn(old, withSchema(kind)).map(identify));
      const isUnchanged = (problem: SchemaProblem): boolean =>
        stored.has(identify(problem)) &&
        (problem.keyword === TOO_MANY_FAULTS ||
          isDeepStrictEqual(valueAt(object, problem.path), valueAt(old, problem.path)));
      const distinct = new Map(problems.map((problem) => [identify(problem), problem]));
      return { violations: Array.from(distinct.values(), (problem) => toViolation(problem, isUnchanged(problem))) };
    },
  };
}

function problemsIn(object: KubeObject, policies: readonly Policy[]): SchemaProblem[] {
  let problems: SchemaProblem[] = [];
  for (const { validator, sections } of policies) {
    if (!validator || (sections.versions && !sections.versions.includes(versionOf(object.apiVersion)))) continue;
    const errors = validator()(object);
    if (errors.length > 0) problems = problems.concat(describeErrors(errors, object));
  }
  return problems;
}

function identify({ path, reason }: SchemaProblem): string {
  return `${formatPath(path)} ${reason}`;
}

function toViolation({ keyword, path, reason, fix }: SchemaProblem, unchanged: boolean): Violation {
  const field = excerpt(formatPath(path), 200) || 'the object';
  return {
    rule: `schema/${keyword}`,
    grade: 'invalid',
    unchanged,
    path: formatPath(path),
    message: `${field} ${reason}.`,
    fix: fix ?? `${keyword === 'required' ? 'Set' : 'Change or remove'} ${field}.`,
  };
}
