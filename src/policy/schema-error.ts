import type { ErrorObject } from 'ajv';
import { type FieldPath, valueAt } from '../model/field-path.ts';
import { excerpt } from '../model/text.ts';

export interface SchemaProblem {
  keyword: string;
  path: FieldPath;
  /** Completes a sentence that starts with the path. */
  reason: string;
  /** The failing schema's `x-fix`. */
  fix: string | undefined;
}

/** These only say that something inside them failed, which has its own error. */
const SUMMARY_KEYWORDS = new Set(['if', 'propertyNames']);

/** ajv's errors in the terms of the person who wrote the object. Values are left out: the object may be a Secret. */
export function describeErrors(errors: readonly ErrorObject[], root: unknown): SchemaProblem[] {
  return errors
    .filter(({ keyword }) => !SUMMARY_KEYWORDS.has(keyword))
    .map((error) => ({
      keyword: error.keyword.replace(' ', '-'),
      path: pathOf(error, root),
      reason: reasonFor(error),
      fix: error.parentSchema?.['x-fix'],
    }));
}

function pathOf({ instancePath, params, propertyName }: ErrorObject, root: unknown): FieldPath {
  const path: (string | number)[] = [];
  for (const escaped of instancePath.split('/').slice(1)) {
    const step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(Array.isArray(valueAt(root, path)) ? Number(step) : step);
  }
  const child = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty ?? propertyName;
  return child === undefined ? path : [...path, child];
}

function reasonFor({ keyword, params, parentSchema, propertyName, ...error }: ErrorObject): string {
  const title = keyword === 'pattern' ? parentSchema?.title : undefined;
  const message = title ? `is not a valid ${title}` : (error.message ?? 'is not valid');
  if (propertyName !== undefined) return `is a key that ${message}`;
  switch (keyword) {
    case 'required':
      return 'is required';
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return 'is not a known field';
    case 'false schema':
    case 'not':
      return 'is not allowed';
    case 'enum':
      return `must be one of ${excerpt(JSON.stringify(params.allowedValues).slice(1, -1), 200)}`;
    case 'const':
      return `must be ${excerpt(JSON.stringify(params.allowedValue), 200)}`;
    default:
      return message;
  }
}
