import { metadataView, type View } from '../../inventory/view.ts';
import { digest } from '../../model/digest.ts';
import type { KindKey } from '../../model/kind.ts';
import type { KubeObject, Labels } from '../../model/kube-object.ts';
import { equalTo } from '../../model/label-selector.ts';
import { CelCompiler } from '../../policy/cel.ts';
import { asJson } from '../../policy/cel-fields.ts';
import type { PolicySource } from '../../policy/policy.ts';
import { LAST_APPLIED } from '../managed-fields/stamp.ts';
import { objectDefinitions, Scope } from './scope.ts';
import type { LookupDefinition } from './section.ts';
import { declareVariables } from './variable-names.ts';

/** The label under which a view files an object's `key`. */
export const KEY_LABEL = 'key';

const KINDS_WITH_PRIVATE_DATA = new Set(['Secret', 'ConfigMap']);
/** As JSON. It keeps one object from taking more than its share of the inventory's memory. */
const MAX_ENTRY_LENGTH = 16_384;
const NO_KEY: Labels = Object.freeze({});

/** The part of a kind that a lookup needs in memory. */
export function lookupView(source: PolicySource, field: string, lookup: LookupDefinition, kind: KindKey): View {
  const { labels, where, key, keep } = lookup;
  if (!labels && !where && !key && !keep) return metadataView(kind);
  const needsBody = !lookup.metadataOnly && !KINDS_WITH_PRIVATE_DATA.has(kind);
  const project = compileProjection(source, field, lookup);
  return {
    id: `${kind}#churn-${digest([labels, needsBody, lookup.let, where, key, keep])}`,
    kind,
    needsBody,
    ownLabels: false,
    selector: labels && Object.entries(labels).map(([label, value]) => equalTo(label, value)),
    project(object) {
      try {
        return project(needsBody ? object : metadataOf(object));
      } catch {
        return undefined;
      }
    },
  };
}

function compileProjection(source: PolicySource, field: string, lookup: LookupDefinition): View['project'] {
  const definitions = objectDefinitions<undefined>();
  const names = declareVariables(source, `${field}.let`, [...definitions.keys()], Object.keys(lookup.let ?? {}));
  const cel = new CelCompiler(names);
  for (const [name, text] of Object.entries(lookup.let ?? {})) {
    definitions.set(name, cel.compile(source, `${field}.let.${name}`, text, { later: names.slice(definitions.size) }));
  }
  const where = lookup.where && cel.compile(source, `${field}.where`, lookup.where, { condition: true });
  const key = lookup.key && cel.compile(source, `${field}.key`, lookup.key);
  const keep = Object.entries(lookup.keep ?? {}).map(
    ([name, text]) => [name, cel.compile(source, `${field}.keep.${name}`, text)] as const,
  );
  return (object) => {
    const scope = new Scope(definitions, object, undefined);
    if (where && where(scope) !== true) return undefined;
    const data = Object.fromEntries(keep.map(([name, value]) => [name, asJson(value(scope))]));
    const text = JSON.stringify([key ? String(key(scope)) : null, data]);
    if (text.length > MAX_ENTRY_LENGTH) return undefined;
    // A piece cut from a string keeps the whole of it alive, so the entry is made from a copy.
    const [keyCopy, dataCopy] = JSON.parse(text) as [string | null, unknown];
    return { labels: keyCopy === null ? NO_KEY : { [KEY_LABEL]: keyCopy }, data: dataCopy };
  };
}

/** The last-applied annotation goes too, since it repeats the body. */
function metadataOf({ apiVersion, kind, metadata }: KubeObject): KubeObject {
  if (metadata.annotations?.[LAST_APPLIED] === undefined) return { apiVersion, kind, metadata };
  const { [LAST_APPLIED]: _body, ...annotations } = metadata.annotations;
  return { apiVersion, kind, metadata: { ...metadata, annotations } };
}
