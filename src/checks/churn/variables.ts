import type { KindKey } from '../../model/kind.ts';
import { CelCompiler } from '../../policy/cel.ts';
import type { PolicySource } from '../../policy/policy.ts';
import { compileLookup, type Lookup, type LookupSite } from './lookup.ts';
import type { Reader } from './reader.ts';
import { type Definitions, objectDefinitions } from './scope.ts';
import { type ChurnSection, SECTION_FIELD } from './section.ts';
import { declareVariables } from './variable-names.ts';

/** The variables that the rules of one policy share. */
export interface Variables {
  definitions: Definitions<Reader>;
  cel: CelCompiler;
  /** By the name of each entry of `let` that is a lookup. */
  lookups: ReadonlyMap<string, Lookup>;
}

export function compileVariables(source: PolicySource, section: ChurnSection, kinds: readonly KindKey[]): Variables {
  const definitions = objectDefinitions<Reader>()
    .set('oldObject', ({ context }) => context.request.admission?.oldObject ?? null)
    .set('write', ({ context: { request } }) => ({
      operation: request.admission?.operation ?? '',
      user: request.admission?.user.username ?? '',
      fieldManager: request.admission?.fieldManager ?? '',
    }))
    .set('isFile', ({ object, context }) => !context.request.admission && !object.metadata.resourceVersion)
    // Set by a rule that has `flip` or `countWrites`.
    .set('owner', () => '')
    .set('previousOwner', () => '')
    .set('recentWrites', () => 0);
  const own = section.let ?? {};
  const names = declareVariables(source, `${SECTION_FIELD}.let`, [...definitions.keys()], Object.keys(own));
  const cel = new CelCompiler(names);
  const lookups = new Map<string, Lookup>();
  for (const [name, definition] of Object.entries(own)) {
    const field = `${SECTION_FIELD}.let.${name}`;
    const later = names.slice(definitions.size);
    const compile: LookupSite['compile'] = (at, text) => cel.compile(source, at, text, { later });
    if (typeof definition === 'string') {
      definitions.set(name, compile(field, definition));
    } else {
      const lookup = compileLookup(definition, { source, field, kinds, compile });
      definitions.set(name, lookup.find);
      lookups.set(name, lookup);
    }
  }
  return { definitions, cel, lookups };
}
