import { Environment } from '@marcbachmann/cel-js';
import { messageOf } from '../model/text.ts';
import type { PolicySource } from './policy.ts';

/** Throws when the object lacks a field that the expression reads, or holds another type there. */
export type Expression = (variables: Readonly<Record<string, unknown>>) => unknown;

/** The CEL dialect of policy files, with a fixed set of variables. */
export class CelCompiler {
  readonly #variables: readonly string[];
  #environment: Environment | undefined;

  constructor(variables: readonly string[]) {
    this.#variables = variables;
  }

  compile(source: PolicySource, field: string, text: string): Expression {
    const compiled = source.defer(() => {
      const environment = this.#load();
      const { error } = environment.check(text);
      return error ? source.fail(field, messageOf(error).split('\n')[0] as string) : environment.parse(text);
    });
    return (variables) => compiled()(variables);
  }

  #load(): Environment {
    this.#environment ??= this.#variables.reduce(
      (environment, name) => environment.registerVariable(name, 'dyn'),
      new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false }),
    );
    return this.#environment;
  }
}
