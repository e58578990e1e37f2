import { readDocuments } from '../manifests/documents.ts';
import { readFileText, whyUnreadable } from '../manifests/file-text.ts';
import { findFiles } from '../manifests/find-files.ts';
import type { ManifestError } from '../manifests/manifest.ts';
import { type Located, locate } from '../manifests/passage.ts';
import { type FieldPath, formatPath, valueAt } from '../model/field-path.ts';
import { shapeProblem } from '../model/object-shape.ts';
import type { Validator } from '../policy/policy.ts';
import { isPolicyTestFile } from '../policy/policy-files.ts';
import { SchemaCompiler } from '../policy/schema-compiler.ts';
import { describeErrors } from '../policy/schema-error.ts';
import type { PolicyCase } from './policy-case.ts';

export interface FiledCase extends PolicyCase {
  file: string;
  line: number;
}

export interface Cases {
  cases: FiledCase[];
  errors: ManifestError[];
}

interface Problem {
  path: FieldPath;
  reason: string;
}

/** The cases in the named files, and in every *.test.yaml below the named folders. */
export async function readCases(paths: readonly string[]): Promise<Cases> {
  const { files, errors } = findFiles(paths);
  const read: Cases = { cases: [], errors };
  const validator = new SchemaCompiler().published('policy-test.schema.json');
  for (const { path: file, named } of files) {
    if (!named && !isPolicyTestFile(file)) continue;
    const text = await readFileText(file).catch((error: unknown) => {
      errors.push({ file, message: whyUnreadable(error) });
    });
    if (text === undefined) continue;
    const { values, faults } = readDocuments(text);
    errors.push(...faults.map(({ line, message }) => ({ file, line, message })));
    if (values.length + faults.length === 0) errors.push({ file, message: 'the file has no cases' });
    for (const document of values) addCases(read, file, document, validator);
  }
  return read;
}

function addCases(read: Cases, file: string, document: Located, validator: Validator): void {
  let problems: Problem[] = describeErrors(validator(document.value), document.value);
  const cases = problems.length > 0 ? [] : (valueAt(document.value, ['cases']) as PolicyCase[]);
  if (problems.length === 0) problems = cases.flatMap(malformedObjects);
  for (const { path, reason } of problems) {
    read.errors.push({
      file,
      line: locate(document, path).line,
      message: `${formatPath(path) || 'the file'} ${reason}`,
    });
  }
  if (problems.length > 0) return;
  cases.forEach((found, position) => {
    read.cases.push({ ...found, file, line: locate(document, ['cases', position]).line });
  });
}

function malformedObjects(found: PolicyCase, position: number): Problem[] {
  const inList = (field: 'objects' | 'history'): FieldPath[] => found[field]?.map((_, item) => [field, item]) ?? [];
  const paths = [['object'], ...(found.oldObject ? [['oldObject']] : []), ...inList('objects'), ...inList('history')];
  return paths.flatMap((path) => {
    const problem = shapeProblem(valueAt(found, path));
    return problem ? [{ path: ['cases', position, ...path], reason: `is not a Kubernetes object: ${problem}` }] : [];
  });
}
