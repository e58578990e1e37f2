import { DryRunMemory } from '../../inventory/dry-run-memory.ts';
import { MemoryInventory } from '../../inventory/memory-inventory.ts';
import { readManifests } from '../../manifests/read-manifests.ts';
import { InputError } from '../../model/input-error.ts';
import { remarkOf } from '../../output/wording.ts';
import type { Backing, ServeParts } from './backing.ts';
import { loadIdentity } from './identity.ts';

export async function backByFiles({ flags, reloader }: ServeParts): Promise<Backing> {
  const { policies, needs } = reloader.engine;
  const { manifests, errors } = await readManifests(flags.objects ?? [], { namespace: 'default', policies });
  if (errors.length > 0) throw new InputError(errors.map(remarkOf).join('\n'));
  const inventory = new MemoryInventory(manifests.map(({ object }) => object));
  // Indexing now spares the first reviews the wait.
  await Promise.all(needs.map(({ view }) => inventory.read(view)));
  return {
    identity: await loadIdentity(flags, { isLeading: () => true, isTrusted: async () => true }),
    surroundings: { inventory, siblings: new DryRunMemory() },
    isReady: () => true,
    readPolicies: async () => [],
    engineChanged() {},
    async run() {},
  };
}
