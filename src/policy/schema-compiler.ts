import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020, type ErrorObject, type Options } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { packagePath } from './package-root.ts';
import type { Validator } from './policy.ts';

/** The keyword of the error that stands for all those past the limit. */
export const TOO_MANY_FAULTS = 'too-many-faults';
const MAX_FAULTS = 1_000;
const OVERFLOW: ErrorObject = {
  keyword: TOO_MANY_FAULTS,
  instancePath: '',
  schemaPath: '',
  params: {},
  message: `has over ${MAX_FAULTS} faults, and only the first is shown`,
  parentSchema: { 'x-fix': 'Mend every fault of that sort, and try again.' },
};
const STRING_OR_COUNT = /"(?:[^"\\]|\\.)*"|\berrors(?:\+\+| = vErrors\.length);/g;

/** ajv has no bound on the errors it gathers, which take memory and quadratic time, so its code is given one. */
function stopPastLimit(code: string): string {
  return code.replace(STRING_OR_COUNT, (found) =>
    found.startsWith('"') ? found : `${found}if(errors>${MAX_FAULTS}){throw "${TOO_MANY_FAULTS}";}`,
  );
}

/** Compiles JSON Schemas. Setting ajv up is most of the cost of a small run, so it waits for the first schema. */
export class SchemaCompiler {
  #thorough: Ajv2020 | undefined;
  #hasty: Ajv2020 | undefined;

  compile(schema: object): Validator {
    this.#thorough ??= createAjv({ allErrors: true, code: { process: stopPastLimit } });
    const validate = this.#thorough.compile(schema);
    return (object) => {
      try {
        return validate(object) ? [] : (validate.errors ?? []);
      } catch (error) {
        if (error !== TOO_MANY_FAULTS) throw error;
        return this.#firstFault(schema, object);
      }
    };
  }

  /** One of the published schemas in schemas/, by file name. */
  published(name: string): Validator {
    return this.compile({ $ref: name });
  }

  /** The faults may all have been in one branch of an `anyOf`, so the object can still be valid. */
  #firstFault(schema: object, object: unknown): ErrorObject[] {
    this.#hasty ??= createAjv({ allErrors: false });
    const validate = this.#hasty.compile(schema);
    return validate(object) ? [] : [...(validate.errors ?? []).slice(0, 1), OVERFLOW];
  }
}

function createAjv(options: Options): Ajv2020 {
  // Policy files are checked against the meta-schema by the loader, which reports better than ajv's own pass.
  const ajv = new Ajv2020({
    ...options,
    verbose: true,
    validateSchema: false,
    addUsedSchema: false,
    ownProperties: true,
    strictTypes: false,
    strictTuples: false,
    allowMatchingProperties: true,
    keywords: ['x-kubevet', 'x-fix'],
  });
  formats.default(ajv);
  for (const name of readdirSync(packagePath('schemas'))) {
    ajv.addSchema(JSON.parse(readFileSync(packagePath(`schemas/${name}`), 'utf8')), name);
  }
  return ajv;
}
