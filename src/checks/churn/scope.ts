import { type KubeObject, type Labels, nameOf, namespaceOf } from '../../model/kube-object.ts';
import { asCelValue } from '../../policy/cel-fields.ts';

/** How to work out each variable from a scope. */
export type Definitions<Context> = ReadonlyMap<string, (scope: Scope<Context>) => unknown>;

/** The variables for one object. CEL reads it as a map, and each is worked out when it is first read. */
export class Scope<Context> extends Map<string, unknown> {
  readonly object: KubeObject;
  readonly context: Context;
  readonly #definitions: Definitions<Context>;

  constructor(definitions: Definitions<Context>, object: KubeObject, context: Context) {
    super();
    this.#definitions = definitions;
    this.object = object;
    this.context = context;
  }

  override get(name: string): unknown {
    let value = super.get(name);
    if (value === undefined) {
      value = this.#definitions.get(name)?.(this);
      this.set(name, value);
    }
    return value;
  }
}

/** What every expression may read about the object in hand. */
export function objectDefinitions<Context>(): Map<string, (scope: Scope<Context>) => unknown> {
  return new Map<string, (scope: Scope<Context>) => unknown>([
    ['object', ({ object }) => object],
    ['objectName', ({ object }) => nameOf(object)],
    ['objectNamespace', ({ object }) => namespaceOf(object)],
    ['annotations', ({ object }) => textMap(object.metadata.annotations)],
    ['labels', ({ object }) => textMap(object.metadata.labels)],
  ]);
}

/** A key with no value is stored as the empty string. */
function textMap(map: Labels | undefined): unknown {
  if (!map) return {};
  if (Object.values(map).every((value) => typeof value === 'string')) return asCelValue(map);
  return new Map(Object.entries(map).map(([key, value]) => [key, value ?? '']));
}
