import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, checkJson, inFolder, widget } from './fixtures.ts';

const NODE_PORT = readFileSync('examples/cases/consul-nodeport.yaml', 'utf8');

test('a sound file exits with 0', async () => {
  const result = await check({ 'a.yaml': widget('a') }, ['a.yaml']);
  expect(result).toEqual({ code: 0, stdout: 'Checked 1 object: no findings.\n', stderr: '' });
});

test('a denial shows its place, its source line, the reason and the fix', async () => {
  const { code, stdout } = await check({ 'a.yaml': `${widget('a')}---\n${widget('b', 10)}` }, ['a.yaml']);
  expect(code).toBe(1);
  expect(stdout.split('\n')).toEqual([
    'deny Widget default/b [schema/maximum]',
    '  at a.yaml:15',
    '  15 |   size: 10',
    '  why: spec.size must be <= 9.',
    '  fix: Change or remove spec.size.',
    '',
    'Checked 2 objects: 1 denial, 0 warnings.',
    '',
  ]);
});

test('the empty List that kubectl get prints is sound', async () => {
  const input = 'apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: ""\n';
  expect(await check({}, ['-'], { input })).toMatchObject({ code: 0, stdout: 'Checked 0 objects: no findings.\n' });
});

test('an object with no name is an error and is still reviewed, and generateName counts as a name', async () => {
  const files = { 'a.yaml': widget('', 10), 'b.yaml': widget('b-').replace('name:', 'generateName:') };
  expect(await checkJson(files, ['.'])).toMatchObject({
    code: 2,
    errors: [{ file: 'a.yaml', line: 4, message: 'metadata.name is missing or empty' }],
    findings: [{ rule: 'schema/maximum' }],
  });
});

test('JSON has the documented fields', async () => {
  expect((await checkJson({ 'a.yaml': widget('a', 10) }, ['a.yaml'])).findings).toEqual([
    {
      rule: 'schema/maximum',
      severity: 'deny',
      kind: 'Widget',
      namespace: 'default',
      name: 'a',
      path: 'spec.size',
      message: 'spec.size must be <= 9.',
      fix: 'Change or remove spec.size.',
      file: 'a.yaml',
      line: 7,
    },
  ]);
});

test('colour can be forced, and is off in a pipe', async () => {
  const run = (env) => check({ 'a.yaml': widget('a', 10) }, ['a.yaml'], { env });
  expect((await run({ FORCE_COLOR: '1' })).stdout).toContain('\u001b[31m  size: 10\u001b[0m');
  expect((await run({})).stdout).not.toContain('\u001b');
});

test('a warning exits with 0, or with 1 under --warnings-as-errors', async () => {
  const lenient = await checkJson({ 'a.yaml': NODE_PORT }, ['a.yaml']);
  expect(lenient.code).toBe(0);
  expect(lenient.findings).toContainEqual(expect.objectContaining({ rule: expect.stringMatching(/^churn\//) }));
  expect((await check({ 'a.yaml': NODE_PORT }, ['a.yaml', '--warnings-as-errors'])).code).toBe(1);
});

test.each([
  [['--mode', 'warn'], ['warn']],
  [['--rule-mode', 'schema/*=off'], []],
  [['--namespace-mode', 'other=off'], ['deny']],
])('%j sets the severity', async (flags, severities) => {
  const { findings } = await checkJson({ 'a.yaml': widget('a', 10) }, ['a.yaml', ...flags]);
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});

test.each([[['-']], [[]]])('standard input is read for %j, in the namespace of -n', async (paths) => {
  const input = `---\n# Source: a\n${widget('a', 10)}---\n${widget('b\n  namespace: own', 10)}`;
  expect((await checkJson({}, [...paths, '-n', 'shop'], { input })).findings).toMatchObject([
    { namespace: 'shop', file: '<stdin>', line: 9 },
    { namespace: 'own' },
  ]);
});

test('--objects are not reviewed', async () => {
  const files = { 'a.yaml': widget('a'), 'b.yaml': widget('b', 10) };
  expect(await checkJson(files, ['a.yaml', '--objects', 'b.yaml'])).toMatchObject({ code: 0, objects: 1 });
});

test('files in a folder that are not manifests are skipped and counted', async () => {
  const files = {
    'app/deep/a.YML': widget('a'),
    'app/README.md': '# a',
    'app/package.json': { name: 'a' },
    'app/tsconfig.json': '{ // a comment\n"a": [1,],,}',
    'app/empty.yaml': '',
    'app/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
    'app/chart/Chart.yaml': 'apiVersion: v2\nname: a\n',
    'app/chart/values.yaml': 'replicas: 1\n',
    'app/chart/templates/a.yaml': widget('{{ .Release.Name }}'),
    'app/.github/a.yaml': widget('hidden', 10),
  };
  const { code, stdout } = await check(files, ['app', 'app/deep/a.YML']);
  expect([code, stdout]).toEqual([0, 'Checked 1 object: no findings. Skipped 8 files with no manifest.\n']);
});

test('a broken file gives its name and line and exit code 2, and the others are still checked', async () => {
  const files = { 'a.yaml': widget('a', '"1'), 'b.yaml': widget('b', 10), 'c.yaml': widget('c\n  labels: {v: 1}') };
  const { code, errors, findings, stderr } = await checkJson(files, ['.', 'absent.yaml']);
  expect(code).toBe(2);
  expect(errors).toEqual([
    { file: 'absent.yaml', message: 'no such file or directory' },
    { file: 'a.yaml', line: 7, message: expect.stringContaining('not closed') },
    { file: 'c.yaml', line: 5, message: expect.stringContaining('must be a string; quote it') },
  ]);
  expect(findings).toMatchObject([{ name: 'b' }]);
  expect(stderr).toContain('kubevet: a.yaml:7: ');
});

test.each([
  ['widget', 'the kind "widget" is spelt Widget'],
  ['" Widget"', 'the kind " Widget" may hold only ASCII letters, digits and dashes'],
  ['Ｗidget', 'the kind "Ｗidget" may hold only ASCII letters, digits and dashes'],
])('the kind %s is an error, and not a pass', async (kind, message) => {
  const { code, errors } = await checkJson({ 'a.yaml': widget('a', 10).replace('Widget', kind) }, ['.']);
  expect([code, errors]).toEqual([2, [{ file: 'a.yaml', line: 2, message }]]);
});

test('a Secret’s source line is never shown', async () => {
  const files = {
    '.rules/Secret.yaml': 'x-kubevet: {group: "", kind: Secret}\nproperties: {stringData: false}',
    'a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {password: swordfish}',
  };
  const { code, stdout } = await check(files, ['a.yaml']);
  expect([code, stdout]).toEqual([1, expect.stringContaining('a.yaml:4')]);
  expect(stdout).not.toContain('swordfish');
});

test('an object that is written twice gets a note', async () => {
  const { notes } = await checkJson({ 'a.yaml': widget('a', 10), 'b.yaml': widget('a') }, ['.']);
  expect(notes).toEqual([{ file: 'b.yaml', line: 1, message: expect.stringContaining('is also at a.yaml:1') }]);
});

describe('exits with 2 and says why', () => {
  test.each([
    [['-'], 'no Kubernetes objects in standard input'],
    [['values.yaml'], 'values.yaml:1: not a Kubernetes object'],
    [['a.yaml', '-o', 'xml'], 'Allowed choices are text, json'],
    [['a.yaml', '-n', 'Shop'], 'lowercase'],
    [['a.yaml', '--kubeconfig', 'k'], 'need --cluster'],
    [['a.yaml', '--cluster', '--kubeconfig', 'absent'], 'absent'],
    [['a.yaml', '--policies', 'absent'], 'cannot read the policies in absent'],
    [['a.yaml', '--policies', 'bad'], 'A.yaml: x-kubevet.kind is required'],
    [['a.yaml', '--objects', 'absent'], 'absent: no such file'],
  ])('for %j', async (args, reason) => {
    const files = { 'a.yaml': widget('a'), 'values.yaml': 'a: 1', 'bad/A.yaml': 'x-kubevet: {group: a}' };
    const { code, stdout, stderr } = await check(files, args);
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(reason)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

test('every command has --help with an example', async () => {
  const { code, stdout } = await inFolder({}, ['--help']);
  const commands = Array.from(
    stdout.split('Commands:')[1].matchAll(/^ {2}(?!help|kubevet)(\w+)/gm),
    ([, name]) => name,
  );
  expect([code, commands]).toEqual([0, expect.arrayContaining(['serve', 'check', 'test'])]);
  for (const name of commands) {
    expect((await inFolder({}, [name, '--help'])).stdout).toMatch(new RegExp(`Examples?:\n.*kubevet ${name}`));
  }
});

test('an unknown command exits with 2', async () => {
  expect(await inFolder({}, ['chekc'])).toMatchObject({ code: 2, stderr: expect.stringContaining('check') });
});
