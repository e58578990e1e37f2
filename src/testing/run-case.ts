import { MemoryInventory } from '../inventory/memory-inventory.ts';
import { assignNamespaces } from '../manifests/namespaces.ts';
import type { Finding } from '../model/finding.ts';
import type { KubeObject } from '../model/kube-object.ts';
import type { Admission } from '../model/review-request.ts';
import type { PolicySet } from '../policy/policy-set.ts';
import { createEngine } from '../review/engine.ts';
import { review } from '../review/review.ts';
import { differences } from './expectations.ts';
import { type PolicyCase, userOf, type Write } from './policy-case.ts';

/** Reviews a case with a fresh engine. It resolves to how the findings differ from the expected ones: [] for a pass. */
export async function runCase(given: PolicyCase, policies: PolicySet): Promise<string[]> {
  const { object, objects = [], oldObject, history, write, expect } = structuredClone(given);
  assignNamespaces([object, ...objects, ...(history ?? []), ...(oldObject ? [oldObject] : [])], { policies });
  const engine = createEngine({ policies });

  async function judge(version: KubeObject, admission?: Admission): Promise<Finding[]> {
    const inventory = new MemoryInventory([...objects, version]);
    return (await review({ object: version, admission }, { engine, inventory })).findings;
  }

  if (!write && !oldObject && !history) return differences(expect, await judge(object));
  let stored = oldObject;
  let findings: Finding[] = [];
  for (const version of [...(history ?? []), object]) {
    // What came before was stored, so only the last write can be a dry run.
    const admission = admissionOf(version, stored, version === object ? { ...write } : { ...write, dryRun: false });
    const mutating = await judge(version, { ...admission, stage: 'mutate' });
    findings = [...mutating, ...(await judge(version, admission))];
    stored = version;
  }
  return differences(expect, findings);
}

function admissionOf(object: KubeObject, oldObject: KubeObject | undefined, write: Write): Admission {
  return {
    stage: 'validate',
    operation: oldObject ? 'UPDATE' : 'CREATE',
    oldObject,
    subResource: '',
    dryRun: write.dryRun ?? false,
    user: userOf(write),
    fieldManager: write.fieldManager,
    bytes: Buffer.byteLength(JSON.stringify({ object, oldObject })),
    deadline: { signal: new AbortController().signal },
  };
}
