import { identify, nameFor, type ObjectName } from '../explain/explanation.ts';
import { InputError } from '../model/input-error.ts';
import { kindKey, kindOf, splitKindKey } from '../model/kind.ts';
import { type KubeObject, nameOf } from '../model/kube-object.ts';
import { excerpt, messageOf, quote } from '../model/text.ts';
import type { PolicySet } from '../policy/policy-set.ts';
import { kindsNamed, type NamedKind } from './kind-name.ts';
import type { Cluster } from './open-cluster.ts';

const MAX_SUGGESTIONS = 5;

export interface Wanted {
  /** As the user wrote it. */
  kind: string;
  name: string;
  namespace: string | undefined;
}

/** Whole objects by name: from files, and else from the cluster when there is one. */
export class ExplainSource {
  readonly #objects = new Map<string, KubeObject>();
  readonly #cluster: Cluster | undefined;

  constructor(objects: readonly KubeObject[], cluster: Cluster | undefined) {
    for (const object of objects) this.#objects.set(identify(nameFor(object)), object);
    this.#cluster = cluster;
  }

  async load({ kind, namespace, name }: ObjectName): Promise<KubeObject | undefined> {
    const inFiles = this.#objects.get(identify({ kind, namespace, name }));
    const resource = this.#cluster?.discovery.find(kind);
    if (inFiles || !this.#cluster || !resource || resource.namespaced !== (namespace !== '')) return inFiles;
    const { readObject } = await import('../cluster/read-object.ts');
    return readObject(this.#cluster.api, resource, { namespace, name, metadataOnly: kind === 'Secret' }).catch(
      (error: unknown) => {
        throw new InputError(`cannot read ${kind} ${excerpt(name, 253)}: ${messageOf(error)}`);
      },
    );
  }

  /** With no namespace given, a name that only one namespace of the files has is enough. */
  async find(wanted: Wanted, policies: PolicySet): Promise<KubeObject> {
    const { name, namespace = this.#cluster?.namespace ?? 'default' } = wanted;
    const kinds = kindsNamed(wanted.kind, this.#knownKinds(policies)).map(kindKey);
    const places = kinds.flatMap((kind) => [namespace, ''].map((where) => ({ kind, namespace: where, name })));
    const here = (await Promise.all(places.map((place) => this.load(place)))).filter((object) => object !== undefined);
    const ofKind = [...this.#objects.values()].filter((object) => kinds.includes(kindOf(object)));
    const namesakes = ofKind.filter((object) => nameOf(object) === name);
    const found = here.length > 0 || wanted.namespace ? here : namesakes;
    if (found.length === 1) return found[0] as KubeObject;
    if (found.length > 1) throw new InputError(`give the group or -n: that could be ${suggest(found)}`);
    const others = namesakes.length > 0 ? namesakes : ofKind;
    const hint = others.length > 0 ? `; the files have ${suggest(others)}` : '';
    throw new InputError(`no ${kinds.join(' or ')} is named ${quote(name, 253)} in namespace ${namespace}${hint}`);
  }

  #knownKinds(policies: PolicySet): NamedKind[] {
    const local = new Set([...policies.kinds, ...Array.from(this.#objects.values(), kindOf)]);
    const named = Array.from(local, (kind) => ({ ...splitKindKey(kind), names: [policies.resourceOf(kind)] }));
    return [...named, ...(this.#cluster?.discovery.resources() ?? [])];
  }
}

function suggest(objects: readonly KubeObject[]): string {
  const shown = objects.slice(0, MAX_SUGGESTIONS).map(nameFor);
  const commands = shown.map(({ kind, namespace, name }) =>
    excerpt(`${kind}/${name}${namespace && ` -n ${namespace}`}`, 400),
  );
  return commands.join(', ') + (objects.length > shown.length ? ` and ${objects.length - shown.length} more` : '');
}
