import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { packagePath } from './package-root.ts';
import type { Validator } from './policy.ts';

/** Compiles JSON Schemas. Setting ajv up is most of the cost of a small run, so it waits for the first schema. */
export class SchemaCompiler {
  #ajv: Ajv2020 | undefined;

  compile(schema: object): Validator {
    const validate = this.#instance().compile(schema);
    return (object) => (validate(object) ? [] : (validate.errors ?? []));
  }

  /** One of the published schemas in schemas/, by file name. */
  published(name: string): Validator {
    return this.compile({ $ref: name });
  }

  #instance(): Ajv2020 {
    if (this.#ajv) return this.#ajv;
    // Policy files are checked against the meta-schema by the loader, which reports better than ajv's own pass.
    const ajv = new Ajv2020({
      allErrors: true,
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
    this.#ajv = ajv;
    return ajv;
  }
}
