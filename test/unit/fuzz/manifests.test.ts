import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { checkBundle } from '../../../src/cli/check-bundle.ts';
import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { readManifests } from '../../../src/manifests/read-manifests.ts';
import { printable } from '../../../src/model/text.ts';
import { FORMATS, formatReport } from '../../../src/output/format-report.ts';
import { testContext } from '../../../src/testing/index.ts';
import { seeded } from '../../harness/seeded.ts';
import { builtInCases, mutateText, mutateValue, seeds } from './mutations.ts';

const WRITERS = [
  (objects) => objects.map((object) => dump(object)).join('---\n'),
  (objects) => objects.map((object) => dump(object, { flowLevel: 2 })).join('---\n'),
  (items) => dump({ apiVersion: 'v1', items, kind: 'List' }),
  (items) => JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, null, 1),
];

function mutant(cases, random) {
  const { object, objects = [] } = random.pick(cases);
  const bundle = JSON.parse(JSON.stringify([object, ...objects]));
  for (let left = random.below(4); left > 0; left--) mutateValue(random.pick(bundle), random);
  let text = random.pick(WRITERS)(bundle);
  for (let left = random.below(3); left > 0; left--) text = mutateText(text, random);
  return text;
}

test('a mutated manifest gives findings or a placed error, in any format', { timeout: 0 }, async () => {
  const cases = await builtInCases();
  const { engine } = testContext();
  const runs = seeds(2_000);
  const outcomes = { withErrors: 0, withFindings: 0 };
  for (const seed of runs) {
    const random = seeded(seed);
    const text = mutant(cases, random);
    try {
      const { manifests, errors } = await readManifests(['-'], { stdin: [text], policies: engine.policies });
      const found = await checkBundle(manifests, { engine, existing: new MemoryInventory([]) });
      const output = formatReport({ ...found, errors, objects: manifests.length }, random.pick(FORMATS));
      const lines = text.split(/\r\n?|\n/).length;
      expect([...errors, ...found.findings].filter(({ line }) => !(line >= 1 && line <= lines + 1))).toEqual([]);
      expect(output.split('\n').map(printable).join('\n')).toBe(output);
      outcomes.withErrors += Math.sign(errors.length);
      outcomes.withFindings += Math.sign(found.findings.length);
    } catch (cause) {
      throw new Error(`seed ${seed}:\n${text.slice(0, 3000)}`, { cause });
    }
  }
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThanOrEqual(Math.floor(runs.length / 20));
});
