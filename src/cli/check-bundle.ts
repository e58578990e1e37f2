import type { Inventory } from '../inventory/inventory.ts';
import { MemoryInventory } from '../inventory/memory-inventory.ts';
import { type ApplyContext, earlyParents } from '../manifests/apply-order.ts';
import type { Manifest } from '../manifests/manifest.ts';
import { parsePath } from '../model/field-path.ts';
import { kindOf } from '../model/kind.ts';
import { nameOf, namespaceOf } from '../model/kube-object.ts';
import type { Note, ShownFinding } from '../output/report.ts';
import { placeOf, subjectOf } from '../output/wording.ts';
import type { Engine } from '../review/engine.ts';
import { review } from '../review/review.ts';

/** Of each sort. They all have one cure, so a few make the point. */
const MAX_NOTES = 5;

/** Reviews objects as one bundle, laid over what already exists. */
export async function checkBundle(
  manifests: readonly Manifest[],
  { engine, existing }: { engine: Engine; existing: Inventory },
): Promise<{ findings: ShownFinding[]; notes: Note[] }> {
  const objects = manifests.map(({ object }) => object);
  const context = { engine, inventory: new MemoryInventory(objects, existing) };
  const findings: ShownFinding[] = [];
  const denied = new Set<Manifest>();
  for (const manifest of manifests) {
    for (const finding of (await review({ object: manifest.object }, context)).findings) {
      const { line, text } = manifest.locate(parsePath(finding.path));
      // A Secret's line may hold its value, and the output often goes to a CI log.
      findings.push({ ...finding, file: manifest.file, line, source: finding.kind === 'Secret' ? undefined : text });
      if (finding.severity === 'deny') denied.add(manifest);
    }
  }
  const repeats = findings.length > 0 ? repeatNotes(manifests) : [];
  return { findings, notes: [...repeats, ...(await orderNotes(manifests, { engine, existing, denied }))] };
}

async function orderNotes(manifests: readonly Manifest[], context: ApplyContext): Promise<Note[]> {
  const notes: Note[] = [];
  for await (const { manifest, denial } of earlyParents(manifests, context)) {
    if (notes.length === MAX_NOTES) return [...notes, { message: 'More objects come before their targets.' }];
    const message =
      `${subjectOf(denial)} is sound, but kubectl would apply it before what ${denial.path} selects, ` +
      'and the webhook would deny it. Put the target first, or apply twice.';
    notes.push({ file: manifest.file, line: manifest.locate(parsePath(denial.path)).line, message });
  }
  return notes;
}

/** An object that is written twice, as in overlays or patches, may be why a selector misses. */
function repeatNotes(manifests: readonly Manifest[]): Note[] {
  const notes: Note[] = [];
  const seen = new Map<string, Manifest>();
  for (const manifest of manifests) {
    const { object, file } = manifest;
    const named = { kind: object.kind, namespace: namespaceOf(object), name: nameOf(object) };
    const identity = `${kindOf(object)}/${named.namespace}/${named.name}`;
    const earlier = object.metadata.name ? seen.get(identity) : undefined;
    seen.set(identity, manifest);
    if (!earlier) continue;
    const message = `${subjectOf(named)} is also at ${placeOf(earlier)}. Selectors see only the later one.`;
    if (notes.push({ file, line: manifest.line, message }) === MAX_NOTES) break;
  }
  return notes;
}
