import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { churnRulesPage } from '../../../scripts/churn-rules-page.ts';
import { sectionOf } from '../../../src/checks/churn/section.ts';
import { MAX_TEXT_LENGTH } from '../../../src/checks/churn/template.ts';
import { assignNamespaces } from '../../../src/manifests/namespaces.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { toWarnings } from '../../../src/server/warnings.ts';
import { readCases } from '../../../src/testing/read-cases.ts';
import { builtIn, objectOf, reviewer } from './fixtures.ts';

const ids = [...new Set(builtIn.all.flatMap((policy) => sectionOf(policy).rules.map(({ id }) => id)))];
const { cases } = await readCases([packagePath('policies')]);
const warns = (found, id) => found.expect.some(({ rule }) => rule === `churn/${id}`);
const warningCases = cases.filter((found) => ids.some((id) => warns(found, id)));

/** A case's churn findings, and the rules that failed on the way. */
async function replay(given, alter = (object) => object) {
  const { object, objects = [], oldObject, history = [], write } = structuredClone(given);
  const earlier = oldObject ? [oldObject] : history;
  assignNamespaces([object, ...objects, ...earlier], { policies: builtIn });
  const { judge, counted } = reviewer({ objects });
  for (const [position, version] of history.entries()) await judge(version, { oldObject: history[position - 1] });
  const atRest = !write && earlier.length === 0;
  const findings = await judge(alter(object), atRest ? undefined : { ...write, oldObject: earlier.at(-1) });
  return { findings, failed: counted.filter((line) => line.includes('errors')) };
}

test.each(ids)('%s has a case that warns and a near one that does not', (id) => {
  expect(cases.some((found) => warns(found, id))).toBe(true);
  expect(cases.some((found) => found.name.startsWith(`${id}: `) && !warns(found, id))).toBe(true);
});

test('no case is quiet because a rule failed', async () => {
  for (const found of cases) expect((await replay(found)).failed, found.name).toEqual([]);
});

test('every message and fix reaches the client whole', async () => {
  for (const found of warningCases) {
    for (const finding of (await replay(found)).findings) {
      expect(finding.message, found.name).not.toMatch(/\.\.\.|NaN|Infinity|undefined/);
      expect(Math.max(finding.message.length, finding.fix.length), found.name).toBeLessThanOrEqual(MAX_TEXT_LENGTH);
      expect(toWarnings([finding]).join(' ')).toBe(`${finding.message} ${finding.fix} [${finding.rule}]`);
    }
  }
});

test('an estimate is within the first 120 characters', async () => {
  const late = new Set();
  for (const found of warningCases) {
    for (const { message } of (await replay(found)).findings) {
      const [upToRate = ''] = /^.*? (an hour|a second|a day|a week)\b/.exec(message) ?? [];
      if (upToRate.length > 120) late.add(message);
    }
  }
  expect([...late]).toEqual([]);
});

describe.each(
  Object.entries({
    'a catastrophic pattern': `(a+)+$,${'(a|aa)*'.repeat(40)}b,(x{1000}){1000}`,
    'control characters': 'one\ntwo\r\t\u001b[31m\u202e\ud800',
    '200 KB of text': 'é'.repeat(100_000),
    '200 KB of digits': '0'.repeat(200_000),
    '200 KB of list': 'a.,'.repeat(66_000),
  }),
)('with %s in any one annotation', (_name, value) => {
  test('no rule fails, and each warning is still printable and whole', async () => {
    let warned = 0;
    for (const found of warningCases.filter(({ history = [] }) => history.length < 5)) {
      for (const key of Object.keys(found.object.metadata.annotations ?? {})) {
        const alter = (object) => ({
          ...object,
          metadata: { ...object.metadata, annotations: { ...object.metadata.annotations, [key]: value } },
        });
        const { findings, failed } = await replay(found, alter);
        expect(failed, `${found.name}: ${key}`).toEqual([]);
        for (const finding of findings) {
          expect(toWarnings([finding]).join(' ')).toBe(`${finding.message} ${finding.fix} [${finding.rule}]`);
          warned++;
        }
      }
    }
    expect(warned).toBeGreaterThan(20);
  });
});

test('the Consul estimate for 240 pods', async () => {
  const labels = { 'kubernetes.io/service-name': 'web' };
  const slice = (name) =>
    objectOf('discovery.k8s.io/v1', 'EndpointSlice', { name, labels }, { endpoints: Array(80).fill({}) });
  const { judge } = reviewer({ objects: ['a', 'b', 'c'].map(slice) });
  const [finding] = await judge(
    objectOf('v1', 'Service', { annotations: { 'consul.hashicorp.com/service-sync': '1' } }),
  );
  expect(finding.message).toMatch(/^240 pods, each rewritten every 30 s: about 28,800 Consul writes an hour\./);
});

test('no lookup is of Pods, or fetches the data of a Secret or a ConfigMap', () => {
  const views = reviewer()
    .engine.needs.map(({ view }) => view)
    .filter(({ id }) => id.includes('#churn'));
  expect(views.map(({ kind }) => kind)).not.toContain('Pod');
  const ofData = views.filter(({ kind }) => ['Secret', 'ConfigMap'].includes(kind));
  expect(new Set(ofData.map(({ needsBody }) => needsBody))).toEqual(new Set([false]));
});

test('docs/churn-rules.md is current: run "npm run render:churn-rules"', () => {
  const page = readFileSync(packagePath('docs/churn-rules.md'), 'utf8');
  expect(page).toBe(churnRulesPage(builtIn.all));
  for (const id of ids) expect(page).toContain(`### ${id}\n`);
});
