import { labelsOf, metadataView, type View } from '../../inventory/view.ts';
import { type FieldPath, parsePath, valueAt } from '../../model/field-path.ts';
import { type KindKey, kindKey } from '../../model/kind.ts';
import { isRecord, type KubeObject, type Labels, labelValue, nameOf } from '../../model/kube-object.ts';
import { equalTo } from '../../model/label-selector.ts';
import { compileFieldPattern, textsIn } from './field-pattern.ts';
import type { SelectorSpec } from './selector-spec.ts';

/** The one label of a view by name. */
export const NAME_KEY = 'name';
export const NAMESPACE_NAME_KEY = 'kubernetes.io/metadata.name';

/** One place where matches may be. An entry's data is its port names, or the namespaces it serves, where a rule asks. */
export interface Source {
  view: View;
  /** Set where entries only promise a target, as a workload's template does. */
  standIn?: boolean;
  /** Keys that only the real target will have, or with a value that cannot be foretold. They may end in `*`. */
  ignoreKeys?: readonly string[] | undefined;
}

export interface Target {
  kind: KindKey;
  /** The kind without its group, for messages. */
  noun: string;
  clusterScoped: boolean;
  /** The kind itself comes first. */
  sources: readonly Source[];
  lookalike: { view: View; path: string } | undefined;
}

/** The API server labels each Namespace with its name, which a file need not. */
export const NAMESPACES: View<undefined> = {
  ...metadataView('Namespace'),
  id: 'Namespace with its name',
  project: (object) => ({ labels: { ...labelsOf(object), [NAMESPACE_NAME_KEY]: nameOf(object) }, data: undefined }),
};

export function compileTarget(spec: SelectorSpec, standIns: readonly Source[], clusterScoped: boolean): Target {
  const { target, shape } = spec;
  const kind = kindKey(target);
  const others = (target.also ?? []).map((other) => ({
    view: other.labelsAt ? divergentView(kindKey(other), other.labelsAt) : metadataView(kindKey(other)),
  }));
  return {
    kind,
    noun: target.kind,
    clusterScoped: clusterScoped || kind === NAMESPACES.kind,
    sources: shape === 'name' ? [{ view: nameView(spec) }] : [{ view: labelView(spec) }, ...others, ...standIns],
    lookalike: target.lookalike ? { view: divergentView(kind, target.lookalike), path: target.lookalike } : undefined,
  };
}

export function labelsAt(object: KubeObject, path: FieldPath): Labels {
  const map = valueAt(object, path);
  return isRecord(map) ? (map as Labels) : {};
}

function labelView({ target, ports }: SelectorSpec): View {
  const kind = kindKey(target);
  let view: View = kind === NAMESPACES.kind ? NAMESPACES : metadataView(kind);
  if (target.labels) {
    const selector = Object.entries(target.labels).map(([key, value]) => equalTo(key, value));
    view = { ...view, id: `${view.id} labelled ${JSON.stringify(target.labels)}`, selector };
  }
  if (!ports) return view;
  const names = compileFieldPattern(ports.names);
  return {
    ...view,
    id: `${view.id} with ${ports.names}`,
    needsBody: true,
    project: (object) => ({ labels: labelsOf(object), data: textsIn(names(object).map(({ value }) => value)) }),
  };
}

function nameView({ target }: SelectorSpec): View {
  const kind = kindKey(target);
  const fields = target.servesNamespace?.map(parsePath);
  return {
    id: `${kind} by name ${target.servesNamespace ?? ''}`,
    kind,
    needsBody: fields !== undefined,
    ownLabels: false,
    project: (object) => ({
      labels: { [NAME_KEY]: nameOf(object) },
      data: fields && textsIn(fields.map((field) => valueAt(object, field))),
    }),
  };
}

/** Objects by a label map in their body. Those whose own labels say as much, as most do, are left out. */
function divergentView(kind: KindKey, path: string): View {
  const steps = parsePath(path);
  return {
    id: `${kind} by ${path}`,
    kind,
    needsBody: true,
    ownLabels: false,
    project(object) {
      const labels = labelsAt(object, steps);
      const differs = Object.keys(labels).some((key) => labels[key] !== labelValue(object.metadata.labels, key));
      return differs ? { labels, data: undefined } : undefined;
    },
  };
}
