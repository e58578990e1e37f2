import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/model/input-error.ts';
import { compilePolicies } from '../../../src/policy/load-policies.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { configMap, objectOf, reviewer, widget, withRules } from './fixtures.ts';

const rule = (more) => ({ id: 'mine', when: 'true', message: 'It churns.', fix: 'Stop it.', ...more });
const messages = (findings) => findings.map(({ message }) => message);

test('a bare list of rules is enough', async () => {
  const when = "duration(object.spec.interval) < duration('1m')";
  const { judge } = reviewer({ policies: withRules([rule({ when, message: 'Every {{ object.spec.interval }}.' })]) });
  expect(await judge(widget({}, { spec: { interval: '5s' } }))).toMatchObject([
    { rule: 'churn/mine', severity: 'warn', message: 'Every 5s.', fix: 'Stop it.' },
  ]);
  expect(await judge(widget({}, { spec: { interval: '1m' } }))).toEqual([]);
});

test('a rule that fails stays quiet, is counted, and leaves the others alone', async () => {
  const policies = withRules([rule({ when: 'object.spec.absent > 1' }), rule({ id: 'other' })]);
  const { judge, counted } = reviewer({ policies });
  expect(await judge(widget())).toMatchObject([{ rule: 'churn/other' }]);
  expect(counted).toEqual(['kubevet_churn_rule_errors_total churn/mine']);
});

test('loops come before load, and load before notices', async () => {
  const policies = withRules(['notice', 'load', 'loop'].map((impact) => rule({ id: impact, impact })));
  const findings = await reviewer({ policies }).judge(widget());
  expect(findings.map(({ rule }) => rule)).toEqual(['churn/loop', 'churn/load', 'churn/notice']);
});

test('a rule with the id of a built-in one replaces it, for its own kinds', async () => {
  const header = { group: 'sql.cnrm.cloud.google.com', kind: 'SQLInstance' };
  const { judge } = reviewer({ policies: withRules([rule({ id: 'kcc-fast-interval' })], header) });
  const annotations = { 'cnrm.cloud.google.com/reconcile-interval-in-seconds': '5' };
  const of = async (kind) => messages(await judge(objectOf(`${header.group}/v1`, kind, { annotations })));
  expect(await of('SQLInstance')).toEqual(['It churns.']);
  expect(await of('SQLUser')).toEqual([expect.stringContaining('720 times an hour')]);
});

test('the ignore annotation waives a rule', async () => {
  const { judge } = reviewer({ policies: withRules([rule()]) });
  expect(await judge(widget({ annotations: { 'kubevet.dev/ignore': 'churn/mine' } }))).toEqual([]);
});

test.each([
  [[rule({ when: 'nothing > 1' })], /churn\[0\]\.when: .*nothing/],
  [[rule({ when: '1 + 1' })], /must be true or false/],
  [[rule({ message: 'Every {{ 1' })], /message: has \{\{ without \}\}/],
  [[rule({ fix: [{ when: 'true', text: 'a' }] })], /takes no when/],
  [[rule(), rule()], /\[1\]\.id: is used twice/],
  [[rule({ kinds: ['Service'] })], /Service is outside/],
  [{ let: { a: 'b', b: '1' }, rules: [rule()] }, /let\.a: b is used before it is defined/],
  [{ let: { labels: '1' }, rules: [rule()] }, /let\.labels: this name is reserved/],
  [{ let: { a: { kind: 'Service', find: { key: "'x'" } } }, rules: [rule()] }, /needs the lookup to have a key/],
  [[rule({ gate: { anotations: ['a'] } })], /anotations/],
])('a faulty policy is refused with its file and field: %#', (churn, reason) => {
  const load = () => reviewer({ policies: withRules(churn) });
  expect(load).toThrow(InputError);
  expect(load).toThrow(/^mine\.yaml: /);
  expect(load).toThrow(reason);
});

describe('lookups', () => {
  const looking = (lookup, more) =>
    withRules({ let: { found: lookup }, rules: [rule({ message: '[{{ found.map(o, o.ref) }}]', ...more })] });
  const objects = [widget({ name: 'near' }), widget({ name: 'far', namespace: 'other' }), widget()];

  test('leave out the object under review', async () => {
    const { judge } = reviewer({ policies: looking({ kind: 'same' }), objects });
    expect(messages(await judge(widget()))).toEqual(['[default/near, other/far]']);
  });

  test('name nothing in a namespace that the writer may not list', async () => {
    const access = { canList: async (user) => user.username === 'admin' };
    const { judge } = reviewer({ policies: looking({ kind: 'same' }), objects, access });
    expect(messages(await judge(widget(), { user: 'admin' }))).toEqual(['[default/near, other/far]']);
    expect(messages(await judge(widget(), { user: 'alice' }))).toEqual(['[default/near, one in another namespace]']);
    expect(messages(await judge(widget()))).toEqual(['[default/near, one in another namespace]']);
  });

  test.each([{ state: 'off' }, { state: 'unknown', reason: 'forbidden' }])(
    'do not take $state for empty, unless the policy says so',
    async (snapshot) => {
      const inventory = { read: async () => snapshot };
      const quiet = reviewer({ policies: looking({ kind: 'Secret' }), inventory });
      expect(await quiet.judge(widget())).toEqual([]);
      expect(quiet.counted).toEqual([]);
      const { judge } = reviewer({ policies: looking({ kind: 'Secret', ifUnknown: 'empty' }), inventory });
      expect(messages(await judge(widget()))).toEqual(['[]']);
    },
  );

  test('read nothing that no expression reaches', async () => {
    const read = [];
    const inventory = { read: async (view) => read.push(view.kind) && { state: 'off' } };
    const { judge } = reviewer({ policies: looking({ kind: 'Service' }, { when: "objectName == 'x'" }), inventory });
    await judge(widget(), {});
    await judge(configMap({ annotations: { note: 'plain' } }), {});
    expect(read).toEqual([]);
    await judge(widget({ name: 'x' }), {});
    expect(read).toEqual(['Service']);
  });

  test("cannot keep a Secret's data, even from its last-applied annotation", async () => {
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{"data":"hunter2"}', note: 'seen' };
    const secret = objectOf('v1', 'Secret', { annotations }, { data: { password: 'hunter2' } });
    const keep = { all: "fields(object, 'data.password') + annotations.map(key, annotations[key])" };
    const policies = looking({ kind: 'Secret', keep }, { message: '{{ found[0].all }}' });
    expect(messages(await reviewer({ policies, objects: [secret] }).judge(widget()))).toEqual(['seen']);
  });
});

test('the rule in docs/churn.md works', async () => {
  const [, text] = /```yaml\n(.+?)```/s.exec(readFileSync(packagePath('docs/churn.md'), 'utf8'));
  const objects = ['a', 'b'].map((name) => objectOf('example.com/v1', 'Gadget', { name }, { spec: { widget: 'web' } }));
  const { judge } = reviewer({ policies: compilePolicies([{ file: 'Widget.yaml', text }]), objects });
  const findings = await judge(widget({ annotations: { 'example.com/poll': '5s' } }));
  expect(messages(findings)).toEqual(['Polling 2 Gadgets every 5 s costs 1,440 reads an hour.']);
});
