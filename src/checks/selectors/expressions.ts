import type { KubeObject } from '../../model/kube-object.ts';
import { CelCompiler } from '../../policy/cel.ts';
import type { PolicySource } from '../../policy/policy.ts';
import type { Condition } from './selector-spec.ts';

export type Variables = { object: KubeObject; self: unknown; updating: boolean };
export type Test = (variables: Variables) => boolean;
export type LabelMaker = (variables: Variables) => [key: string, value: string][];

/** The CEL in selector rules. An object of an unexpected shape never makes one throw. */
export class Expressions {
  readonly #cel = new CelCompiler(['object', 'self', 'updating']);

  /** `onError` is the answer that cannot lead to a denial. */
  test(source: PolicySource, field: string, condition: Condition, onError = false): Test {
    if (typeof condition === 'boolean') return () => condition;
    const evaluate = this.#cel.compile(source, field, condition, { condition: true });
    return (variables) => {
      try {
        return evaluate(variables) === true;
      } catch {
        return onError;
      }
    };
  }

  /** A label whose expression gives no string is left out. */
  labels(source: PolicySource, field: string, labels: Readonly<Record<string, string>>): LabelMaker {
    const makers = Object.entries(labels).map(([key, text]) => {
      const evaluate = this.#cel.compile(source, `${field}["${key}"]`, text);
      return (variables: Variables): [string, string][] => {
        try {
          const value = evaluate(variables);
          return typeof value === 'string' ? [[key, value]] : [];
        } catch {
          return [];
        }
      };
    });
    return (variables) => makers.flatMap((make) => make(variables));
  }
}
