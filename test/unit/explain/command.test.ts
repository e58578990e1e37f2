import { expect, test } from 'vitest';
import { kindsNamed } from '../../../src/cli/kind-name.ts';
import { kindKey } from '../../../src/model/kind.ts';
import { agent, instance } from '../../harness/monitoring.ts';
import { inFolder } from '../cli/fixtures.ts';

const FILES = {
  'agent.json': agent('main', 'a', { namespace: 'shop' }),
  'logs.json': instance('logs', 'a', { namespace: 'shop' }),
  'more.json': instance('logs', 'a', { namespace: 'ops' }),
};
const explain = (args, files = FILES, options = {}) => inFolder(files, ['explain', ...args], options);

test.each([[['.']], [['.', '-n', 'shop']], [['--objects', '.']]])('files are read, given %j', async (args) => {
  expect(await explain(['grafanaagent/main', ...args])).toEqual({
    code: 0,
    stdout: expect.stringContaining('✓ LogsInstance shop/logs'),
    stderr: '',
  });
});

test('standard input is read, and JSON is the same tree', async () => {
  const input = Object.values(FILES).map((object) => JSON.stringify(object));
  const { stdout } = await explain(['GrafanaAgent/main', '-', '-o', 'json'], {}, { input: input.join('\n') });
  expect(JSON.parse(stdout)).toMatchObject({
    name: 'main',
    selects: [{ matches: [{ namespace: 'shop' }], misses: [{ namespace: 'ops' }] }],
  });
});

test.each([
  [['main', '.'], 'Write KIND/NAME'],
  [['widget/main', '.'], 'no kind is named "widget"'],
  [['grafanaagent/mian', '.'], 'the files have GrafanaAgent.monitoring.grafana.com/main -n shop'],
  [['grafanaagent/main', '.', '-n', 'ops'], 'in namespace ops'],
  [['logsinstance/logs', '.'], 'give the group or -n'],
  [['grafanaagent/main', '.', '--kubeconfig', 'x'], 'need --cluster'],
  [['grafanaagent/main', '.', '--limit', '0'], 'whole number'],
])('%j is refused with the cause', async (args, cause) => {
  expect(await explain(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('a broken file is named and fails the run, and the rest is explained', async () => {
  expect(await explain(['grafanaagent/main', '.'], { ...FILES, 'bad.yaml': 'apiVersion: v1\nkind: [\n' })).toEqual({
    code: 2,
    stdout: expect.stringContaining('✓ LogsInstance'),
    stderr: expect.stringContaining('bad.yaml'),
  });
});

test.each([
  ['svc', ['Service']],
  ['SERVICE', ['Service']],
  ['service.serving', ['Service.serving.knative.dev']],
  ['gateways', ['Gateway.networking.istio.io', 'Gateway.gateway.networking.k8s.io']],
  ['gateway.networking.istio.io', ['Gateway.networking.istio.io']],
])('%s names %j', (name, expected) => {
  const known = [
    { group: 'serving.knative.dev', kind: 'Service', names: ['services'] },
    { group: '', kind: 'Service', names: ['services', 'svc'] },
    { group: 'networking.istio.io', kind: 'Gateway', names: ['gateways'] },
    { group: 'gateway.networking.k8s.io', kind: 'Gateway', names: ['gateways'] },
  ];
  expect(kindsNamed(name, known).map(kindKey)).toEqual(expected);
});
