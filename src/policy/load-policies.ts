import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { formatPath } from '../model/field-path.ts';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';
import { packagePath } from './package-root.ts';
import type { Policy, PolicySource, Sections, Validator } from './policy.ts';
import { type PolicyFile, readPolicyFolder } from './policy-files.ts';
import { PolicySet } from './policy-set.ts';
import { SchemaCompiler } from './schema-compiler.ts';
import { describeErrors } from './schema-error.ts';

const ANNOTATIONS = new Set(['$schema', '$id', '$comment', '$defs', 'title', 'description', 'x-kubevet']);

/** The built-in policies with the user's folders on top. Throws an InputError for a file that is not valid. */
export function loadPolicies(folders: readonly string[] = []): PolicySet {
  return compilePolicies(folders.flatMap(readPolicyFolder));
}

/** The built-in policies with these files on top. */
export function compilePolicies(files: readonly PolicyFile[]): PolicySet {
  const compiler = new SchemaCompiler();
  const builtIn = readPolicyFolder(packagePath('policies')).map((file) => compilePolicy(file, compiler));
  if (files.length === 0) return new PolicySet(builtIn);
  const metaSchema = compiler.published('policy.schema.json');
  return new PolicySet([...builtIn, ...files.map((file) => compilePolicy(file, compiler, metaSchema))]);
}

/** Only the built-in policies come without a meta-schema: the tests hold them to it instead. */
function compilePolicy({ file, text }: PolicyFile, compiler: SchemaCompiler, metaSchema?: Validator): Policy {
  const document = parse(file, text);
  const problems = describeErrors(metaSchema?.(document) ?? [], document);
  if (problems.length > 0) {
    const lines = problems.map(({ path, reason }) => `${file}: ${formatPath(path) || 'the policy'} ${reason}`);
    throw new InputError([...new Set(lines)].join('\n'));
  }
  const schema = document as { 'x-kubevet': Sections };
  const sections = schema['x-kubevet'];
  const source: PolicySource = {
    file,
    group: sections.group,
    kind: sections.kind,
    fail(field, reason) {
      throw new InputError(`${file}: ${field}: ${reason}`);
    },
    defer: metaSchema ? compileNow : compileOnFirstUse,
  };
  const policy: Policy = { ...source, sections, builtIn: !metaSchema };
  if (Object.keys(schema).every((keyword) => ANNOTATIONS.has(keyword))) return policy;
  return { ...policy, validator: source.defer(() => compileSchema(schema, source, compiler)) };
}

function parse(file: string, text: string): unknown {
  try {
    return load(text, { schema: CORE_SCHEMA.withTags(mergeTag) });
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error).split('\n')[0]}`);
  }
}

function compileSchema(schema: object, source: PolicySource, compiler: SchemaCompiler): Validator {
  try {
    return compiler.compile(schema);
  } catch (error) {
    return source.fail('the schema', messageOf(error));
  }
}

function compileNow<T>(compile: () => T): () => T {
  const compiled = compile();
  return () => compiled;
}

export function compileOnFirstUse<T>(compile: () => T): () => T {
  let compiled: { value: T } | undefined;
  return () => {
    compiled ??= { value: compile() };
    return compiled.value;
  };
}
