import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { checkBundle } from '../../../src/cli/check-bundle.ts';
import { earlyParents } from '../../../src/manifests/apply-order.ts';
import { readManifests } from '../../../src/manifests/read-manifests.ts';
import { inventoryOf, testContext } from '../../../src/testing/index.ts';
import { agent, instance } from '../../harness/monitoring.ts';
import { checkJson } from './fixtures.ts';

const yaml = (objects) => objects.map((object) => dump(object)).join('---\n');
const run = (objects, flags = [], files = {}) => checkJson({ 'a.yaml': yaml(objects), ...files }, ['a.yaml', ...flags]);
const denials = ({ findings }) => findings.filter(({ severity }) => severity === 'deny');

test('a near miss is denied at the selector’s line', async () => {
  const result = await run([agent('main', 'a'), instance('primary', 'b')]);
  expect(result).toMatchObject({ code: 1, notes: [] });
  expect(denials(result)).toMatchObject([
    { rule: 'selector/no-match', line: 7, message: expect.stringContaining('primary') },
  ]);
});

test('a parent before its target is sound, and gets a note', async () => {
  expect(await run([agent('main', 'a'), instance('primary', 'a')])).toMatchObject({
    code: 0,
    notes: [{ file: 'a.yaml', line: 7, message: expect.stringMatching(/GrafanaAgent default\/main .*target first/) }],
  });
});

test.each([
  ['the target comes first', [instance('primary', 'a'), agent('main', 'a')], []],
  ['a target exists already', [agent('main', 'a'), instance('primary', 'a')], ['--objects', 'b.yaml']],
  ['the rule only warns', [agent('main', 'a'), instance('primary', 'a')], ['--mode', 'warn']],
  [
    'Helm will apply it',
    [agent('main', 'a', { labels: { 'app.kubernetes.io/managed-by': 'Helm' } }), instance('primary', 'a')],
    [],
  ],
])('there is no note when %s', async (_, objects, flags) => {
  expect(await run(objects, flags, { 'b.yaml': instance('other', 'a') })).toMatchObject({ code: 0, notes: [] });
});

test('a file’s object replaces the one of its name in --objects', async () => {
  const [flags, files] = [['--objects', 'b.yaml'], { 'b.yaml': instance('primary', 'a') }];
  expect((await run([agent('main', 'a')], flags, files)).code).toBe(0);
  expect((await run([agent('main', 'a'), instance('primary', 'b')], flags, files)).code).toBe(1);
});

test('verdicts do not depend on order, and exactly the early parents are noted', async () => {
  const { engine } = testContext();
  const parts = fc.array(fc.tuple(fc.boolean(), fc.constantFrom('a', 'b', 'c')), { maxLength: 10 });
  const holds = async (drawn) => {
    const objects = drawn.map(([isAgent, label], position) => (isAgent ? agent : instance)(`o${position}`, label));
    const { manifests } = await readManifests(['-'], { stdin: [yaml(objects)] });
    const existing = inventoryOf([]);
    const agents = drawn.flatMap(([isAgent, label], position) => {
      const target = drawn.findIndex(([otherIsAgent, other]) => !otherIsAgent && other === label);
      return isAgent ? { name: `o${position}`, manifest: manifests[position], target, position } : [];
    });
    const lost = agents.filter(({ target }) => target < 0);
    const found = await checkBundle(manifests, { engine, existing });
    expect(denials(found).map(({ name }) => name)).toEqual(lost.map(({ name }) => name));

    const early = [];
    const denied = new Set(lost.map(({ manifest }) => manifest));
    for await (const { denial } of earlyParents(manifests, { engine, existing, denied })) early.push(denial.name);
    expect(early).toEqual(agents.filter(({ target, position }) => target > position).map(({ name }) => name));
  };
  await fc.assert(fc.asyncProperty(parts, holds), { seed: 7, numRuns: 200 });
});
