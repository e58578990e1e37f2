import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { messageOf } from '../model/text.ts';
import { celFunctions, REPLACED_BUILT_INS } from './cel-functions.ts';
import type { PolicySource } from './policy.ts';

/** Throws when the object lacks a field that the expression reads, or holds another type there. */
export type Expression = (variables: Readonly<Record<string, unknown>> | ReadonlyMap<string, unknown>) => unknown;

export interface Restrictions {
  /** Variables that this expression may not read, because they are defined below it. */
  later?: readonly string[];
  /** Refuses an expression that can never be true or false. */
  condition?: boolean;
}

/** The CEL dialect of policy files, with a fixed set of variables. */
export class CelCompiler {
  readonly #variables: readonly string[];
  #environment: Environment | undefined;

  constructor(variables: readonly string[]) {
    this.#variables = variables;
  }

  compile(source: PolicySource, field: string, text: string, restrictions: Restrictions = {}): Expression {
    const compiled = source.defer(() => {
      try {
        return this.#parse(text, restrictions);
      } catch (error) {
        return source.fail(field, messageOf(error).split('\n')[0] as string);
      }
    });
    return (variables) => compiled()(variables);
  }

  #parse(text: string, { later, condition }: Restrictions): Expression {
    const parsed = this.#load().parse(text);
    visit(parsed.ast, (node) => {
      if (node.op === 'id' && later?.includes(node.args)) throw new Error(`${node.args} is used before it is defined`);
      if (node.op === 'call' || node.op === 'rcall') {
        Object.assign(node.args, [REPLACED_BUILT_INS.get(node.args[0]) ?? node.args[0]]);
      }
    });
    const { error, type } = parsed.check();
    if (error) throw error;
    if (condition && type !== 'bool' && type !== 'dyn') throw new Error(`must be true or false, not of type ${type}`);
    return parsed;
  }

  #load(): Environment {
    if (this.#environment) return this.#environment;
    const environment = new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false });
    for (const name of this.#variables) environment.registerVariable(name, 'dyn');
    for (const [signature, handler] of Object.entries(celFunctions())) {
      environment.registerFunction(signature, handler as (...values: unknown[]) => unknown, { async: false });
    }
    this.#environment = environment;
    return environment;
  }
}

function visit(part: unknown, onNode: (node: ASTNode) => void): void {
  if (Array.isArray(part)) {
    for (const item of part) visit(item, onNode);
  } else if (typeof part === 'object' && part !== null && 'op' in part) {
    onNode(part as ASTNode);
    visit((part as ASTNode).args, onNode);
  }
}
