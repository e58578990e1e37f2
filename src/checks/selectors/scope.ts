import { parsePath, valueAt } from '../../model/field-path.ts';
import { isRecord, namespaceOf } from '../../model/kube-object.ts';
import { formatSelector, type Selector } from '../../model/label-selector.ts';
import { excerpt } from '../../model/text.ts';
import type { Test, Variables } from './expressions.ts';
import { textsIn } from './field-pattern.ts';
import { proveImpossible } from './impossibility.ts';
import { type Impossibility, parseLabelSelector } from './parse-selector.ts';
import type { SelectorSpec } from './selector-spec.ts';

/** The namespaces that a selector reaches: those that pass every part given. */
export interface Scope {
  names?: readonly string[];
  except?: readonly string[];
  labels?: Selector;
}

export type ScopeReader = (variables: Variables) => Scope | Impossibility;

export const EVERYWHERE: Scope = Object.freeze({});

export function compileScope(spec: SelectorSpec, allNamespaces: Test): ScopeReader {
  const [byLabels, byNames, allowed, denied] = [
    spec.namespaceSelector,
    spec.namespaceNames,
    spec.allowNamespaces,
    spec.denyNamespaces,
  ].map((path) => (path === undefined ? undefined : parsePath(path)));
  const widest: ScopeReader = (variables) => {
    const { object } = variables;
    const labels = byLabels && valueAt(object, byLabels);
    if (labels !== undefined) return fromLabels(labels);
    const named = byNames && fromNames(valueAt(object, byNames));
    if (named) return named;
    const own = namespaceOf(object);
    return own === '' || allNamespaces(variables) ? EVERYWHERE : { names: [own] };
  };
  if (!allowed && !denied) return widest;
  return (variables) => {
    const scope = widest(variables);
    const [names = [], except = []] = [allowed, denied].map((path) => path && textsIn(valueAt(variables.object, path)));
    return { ...scope, ...(names.length > 0 && { names }), ...(except.length > 0 && { except }) };
  };
}

function fromLabels(value: unknown): Scope | Impossibility {
  const labels = parseLabelSelector(value);
  if (!Array.isArray(labels)) return labels;
  return labels.length === 0 ? EVERYWHERE : (proveImpossible(labels) ?? { labels });
}

function fromNames(value: unknown): Scope | undefined {
  if (!isRecord(value)) return undefined;
  if (value.any === true) return EVERYWHERE;
  const names = textsIn(value.matchNames);
  return names.length > 0 ? { names } : undefined;
}

export function describeScope({ names, except, labels }: Scope): string {
  const listed = names && `namespace${names.length > 1 ? 's' : ''} ${excerpt(names.join(', '))}`;
  const labelled = labels && ` labelled ${excerpt(formatSelector(labels))}`;
  return `in ${listed ?? 'any namespace'}${labelled ?? ''}${except ? ` but ${excerpt(except.join(', '))}` : ''}`;
}
