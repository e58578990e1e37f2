import { expect, test } from 'vitest';
import { Faults, keyOf, MAX_SHOWN } from '../../../src/audit/faults.ts';
import { byNamespace, MAX_RESULTS, reportContent } from '../../../src/audit/report-content.ts';

const finding = (changes = {}) => ({
  rule: 'selector/no-match',
  severity: 'warn',
  path: 'spec.selector',
  message: 'It matches nothing.',
  fix: 'Mend it.',
  ...changes,
});

function setUp() {
  const heard = [];
  const faults = new Faults({
    found: ({ uid }, findings) => heard.push(`${uid} has ${findings.length}`),
    dropped: ({ uid }) => heard.push(`${uid} dropped`),
  });
  function set(name, findings, uid = name) {
    const object = { apiVersion: 'v1', kind: 'Service', metadata: { name, namespace: 'shop', uid } };
    return faults.set(keyOf(object), object, findings);
  }
  return { faults, heard, set, report: () => reportContent(byNamespace([faults.all]).get('shop')) };
}

test('nothing is kept of a sound object', () => {
  const { faults, heard, set } = setUp();
  set('sound', []);
  set('mended', [finding()]);
  set('mended', []);
  expect(faults.all.size).toBe(0);
  expect(faults.total).toEqual({ deny: 0, warn: 0 });
  expect(heard).toEqual(['mended has 1', 'mended has 0']);
});

test('a selector that could not be checked neither raises a finding nor clears one', () => {
  const { faults, set, report } = setUp();
  const unchecked = finding({ rule: 'selector/unchecked' });
  set('unknown', [unchecked]);
  set('known', [finding()]);
  set('known', [unchecked]);
  expect([...faults.all.keys()]).toEqual(['shop/known']);
  expect(report().results).toMatchObject([{ rule: 'selector/no-match' }]);
});

test('an object made again under the same name starts afresh', () => {
  const { heard, set } = setUp();
  set('web', [finding()], 'first');
  set('web', [], 'second');
  expect(heard.filter((line) => line.startsWith('first'))).toEqual(['first has 1', 'first dropped']);
});

test('past the limit objects are still counted, and warnings do not crowd out a denial', () => {
  const { faults, set, report } = setUp();
  for (let at = 0; at < MAX_SHOWN + 5; at++) set(`web${at}`, [finding()]);
  expect(set('worst', [finding({ severity: 'deny' })])).toBe(true);
  expect(faults.unshown).toBe(5);
  const { summary, results } = report();
  expect(summary).toMatchObject({ fail: 1, warn: MAX_SHOWN + 5 });
  expect(results).toHaveLength(MAX_RESULTS);
  expect(results[0]).toMatchObject({ result: 'fail', resources: [{ name: 'worst' }] });

  for (const key of faults.all.keys()) faults.remove(key);
  expect([faults.total, faults.unshown]).toEqual([{ deny: 0, warn: 0 }, 0]);
});

test('a Report is the same in whatever order the objects came', () => {
  const [first, second] = [setUp(), setUp()];
  for (const name of ['a', 'b', 'c']) first.set(name, [finding()]);
  for (const name of ['c', 'a', 'b', 'a']) second.set(name, [finding()]);
  expect(JSON.stringify(second.report())).toBe(JSON.stringify(first.report()));
});

test('the largest Report fits in the 1.5 MiB that etcd takes, and holds no control character', () => {
  const { set, report } = setUp();
  const long = finding({ message: `\u001b[31m${'界'.repeat(9_000)}`, path: '界'.repeat(9_000) });
  for (let at = 0; at < 100; at++) set(`${at}`.padEnd(253, 'x'), Array(50).fill(long));
  expect(Buffer.byteLength(JSON.stringify(report()))).toBeLessThan(1.5 * 2 ** 20);
  expect(report().results[0].message).toMatch(/^\\u001b\[31m/);
});
