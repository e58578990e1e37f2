import { expect, test } from 'vitest';
import { kubevet } from '../../harness/kubevet.ts';
import { scratch } from '../../harness/scratch.ts';

const check = (rule) => kubevet(['check', 'examples/objects', '--rule-mode', `${rule}=off`]);

test.each([
  ['selector/nomatch', 'selector/no-match'],
  ['churn/consul-spn', 'churn/consul-spin'],
  ['managed-fields/oversize', 'managed-fields/oversized'],
])('the misspelt rule %s is refused', async (rule, meant) => {
  const { code, stderr } = await check(rule);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`there is no rule ${rule}.`)]);
  expect(stderr).toContain(meant);
});

test.each(['selector/port', 'churn/consul-spin', 'churn/*', 'schema/required'])('%s is accepted', async (rule) => {
  expect((await check(rule)).code).toBe(0);
});

test('serve does not start with one', async () => {
  const flags = ['--objects', 'examples/objects', '--tls-dir', scratch(), '--port', '0'];
  const { code, stderr } = await kubevet(['serve', ...flags, '--rule-mode', 'selector/nomatch=warn']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('there is no rule selector/nomatch')]);
});
