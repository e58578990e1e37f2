import { expect, test } from 'vitest';
import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { loadPolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';
import { review } from '../../../src/review/review.ts';
import { agent, instance } from '../../harness/monitoring.ts';

const engine = createEngine({ policies: loadPolicies() });
const shop = { namespace: 'shop' };

test.each([
  ['targets', agent('main', 'main', shop), instance, 'The nearest, LogsInstance a,'],
  ['parents', instance('logs', 'main', shop), agent, 'The nearest, GrafanaAgent a,'],
])('of equally near %s the same is named, in whatever order they arrived', async (_, object, other, named) => {
  for (const names of ['abc', 'cba', 'bac']) {
    const inventory = new MemoryInventory(Array.from(names, (name) => other(name, 'Main', shop)));
    expect((await review({ object }, { engine, inventory })).findings).toMatchObject([
      { message: expect.stringContaining(named) },
    ]);
  }
});
