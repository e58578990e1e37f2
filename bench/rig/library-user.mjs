// A program that uses the built library: it reads a file and reviews every object in it, twice.
import { createEngine, loadPolicies, MemoryInventory, readManifests, review } from '../../dist/lib/index.js';

const milliseconds = { importing: performance.now() };

async function step(name, work) {
  const startedAt = performance.now();
  const result = await work();
  milliseconds[name] = performance.now() - startedAt;
  return result;
}

const engine = await step('loading', () => createEngine({ policies: loadPolicies() }));
const { manifests } = await step('reading', () => readManifests([process.argv[2]], { policies: engine.policies }));
const context = { engine, inventory: new MemoryInventory(manifests.map(({ object }) => object)) };
for (const pass of ['first', 'second']) {
  await step(pass, async () => {
    for (const { object } of manifests) await review({ object }, context);
  });
}
console.log(JSON.stringify(milliseconds));
