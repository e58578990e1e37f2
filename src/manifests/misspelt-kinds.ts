import { kindOf, splitKindKey } from '../model/kind.ts';
import { quote } from '../model/text.ts';
import type { PolicySet } from '../policy/policy-set.ts';
import type { Manifest, ManifestError } from './manifest.ts';

const KIND = /^[A-Za-z][A-Za-z\d-]*$/;

/** Kinds that no API server would know, and that would otherwise pass because no policy applies. One error for each. */
export function misspeltKinds(manifests: readonly Manifest[], policies: PolicySet | undefined): ManifestError[] {
  const spellings = new Map(policies?.kinds.map((key) => [key.toLowerCase(), splitKindKey(key).kind]));
  const samples = new Map(manifests.toReversed().map((manifest) => [kindOf(manifest.object), manifest]));
  return [...samples].flatMap(([key, manifest]) => {
    const { kind } = manifest.object;
    const spelling = spellings.get(key.toLowerCase()) ?? kind;
    if (spelling === kind && KIND.test(kind)) return [];
    const reason = spelling === kind ? 'may hold only ASCII letters, digits and dashes' : `is spelt ${spelling}`;
    return { file: manifest.file, line: manifest.locate(['kind']).line, message: `the kind ${quote(kind)} ${reason}` };
  });
}
