import { expect, test } from 'vitest';
import { inFolder, WIDGET_POLICY } from './fixtures.ts';

const object = (spec) => `{ apiVersion: example.com/v1, kind: Widget, metadata: { name: a }, spec: ${spec} }`;
const CASES = `cases:
  - name: sound
    object: ${object('{ owner: a }')}
    expect: []
  - name: no owner
    object: ${object('{}')}
    expect: [{ rule: schema/required, severity: deny, path: spec.owner, contains: is required }]
  - name: the fault was already stored
    object: ${object('{ size: 2 }')}
    oldObject: ${object('{ size: 1 }')}
    expect: [{ rule: schema/required, severity: warn }]
`;

const run = (cases, args = ['p']) =>
  inFolder({ 'p/Widget.yaml': WIDGET_POLICY, 'p/Widget.test.yaml': cases }, ['test', ...args]);

test.each([[['p']], [['p/Widget.test.yaml']], [[]], [['--policies', 'p']]])(
  'cases pass against the policy beside them, given %j',
  async (args) => {
    expect(await run(CASES, args)).toEqual({ code: 0, stdout: 'Ran 3 cases: 3 passed, 0 failed.\n', stderr: '' });
  },
);

test('a failing case gives its line, what is missing and what came instead', async () => {
  const { code, stdout } = await run(CASES.replace('path: spec.owner', 'path: spec.size'));
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^FAIL p\/Widget.test.yaml:5 no owner\n {2}missing: .*spec.size.*\n {2}unexpected: .*spec.owner/,
  );
});

test('--name picks cases, and -v lists them', async () => {
  const { stdout } = await run(CASES, ['--name', 'sound', '-v']);
  expect(stdout).toBe('pass p/Widget.test.yaml:2 sound\nRan 1 case: 1 passed, 0 failed.\n');
});

test.each([
  ['a misspelt key', CASES.replace('expect: []', 'expects: []'), ['p'], 'Widget.test.yaml:4: cases[0].expects'],
  ['an object with no metadata', CASES.replace('metadata', 'meta'), ['p'], 'metadata'],
  ['an empty file', '', ['p'], 'no cases'],
  ['a name that matches nothing', CASES, ['--name', 'x-y'], 'x-y'],
  ['a folder that is absent', CASES, ['q'], 'no such file'],
])('%s exits with 2', async (...[, cases, args, reason]) => {
  const { code, stdout, stderr } = await run(cases, args);
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(reason)]);
});

test('a policy and its cases may be saved as UTF-16, as PowerShell does', async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const cases = `cases:\n- { name: no owner, object: ${object('{}')}, expect: [{ rule: schema/required }] }\n`;
  const files = { 'p/Widget.yaml': utf16(WIDGET_POLICY), 'p/Widget.test.yaml': utf16(cases), 'a.yaml': object('{}') };
  expect(await inFolder(files, ['test', 'p'])).toMatchObject({ code: 0, stdout: expect.stringContaining('1 passed') });
  expect((await inFolder(files, ['check', 'a.yaml', '--policies', 'p'])).code).toBe(1);
});
