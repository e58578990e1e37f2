import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { load } from 'js-yaml';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/policy/package-root.ts';
import { binary } from '../harness/binaries.ts';
import { agent, hostChart, largeDeployment, SECRET, succeeds, widget, widgetsNeed, write } from '../harness/chart.ts';
import { startCluster } from '../harness/cluster.ts';
import { BIN } from '../harness/kubevet.ts';
import { run, until } from '../harness/processes.ts';

const read = (file) => readFileSync(packagePath(file), 'utf8');
const PAGES = ['install', 'operations', 'security'].map((page) => read(`docs/${page}.md`)).join('\n');
const blocks = (language) =>
  Array.from(PAGES.matchAll(RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')), ([, text]) => text);
const COMMANDS = blocks('sh').flatMap((text) => text.replaceAll('\\\n', '').trim().split('\n'));
const notRun = new Set(COMMANDS);
let cluster;
let host;
let cwd;

function shell(command) {
  const PATH = join(cwd, 'bin') + delimiter + process.env.PATH;
  const env = { PATH, HOME: cwd, KUBECONFIG: cluster.kubeconfig };
  return run('sh', ['-c', command], { cwd, env });
}

/** Runs the command in the docs that holds these words, exactly as it is written there. */
function documented(words) {
  const command = COMMANDS.find((each) => each.includes(words));
  expect(command, words).toBeDefined();
  notRun.delete(command);
  return shell(command);
}

const isStripped = async (name) =>
  !(await cluster.api.json({ path: `/apis/apps/v1/namespaces/default/deployments/${name}` })).metadata.managedFields;
const strip = (name) =>
  until(`${name} to be stripped`, async () => {
    await cluster.kubectl(['delete', 'deployment', name]);
    await succeeds(cluster.apply(largeDeployment(name)));
    return isStripped(name);
  });
const widgetsAre = (verdict) =>
  until(`Widgets to be ${verdict}`, async () => (await write(cluster, widget('a', {}), { dryRun: 'All' })) === verdict);
const clusterWide = async () =>
  (await succeeds(shell('kubectl get clusterroles,clusterrolebindings,mutatingwebhookconfigurations -oname'))).stdout;

// The tests follow a reader through the pages, in order.
beforeAll(async () => {
  cluster = await startCluster();
  host = await hostChart(cluster);
  cwd = join(cluster.dir, 'reader');
  for (const folder of ['bin', 'my-policies']) mkdirSync(join(cwd, folder), { recursive: true });
  for (const folder of ['deploy', 'examples']) symlinkSync(packagePath(folder), join(cwd, folder));
  const programs = { kubectl: binary('kubectl'), helm: binary('helm'), node: process.execPath, kubevet: BIN };
  for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(cwd, 'bin', name));
});

afterAll(async () => {
  await host?.stop();
  await cluster?.stop();
});

test('install, and the commands in the chart’s notes', async () => {
  const { stdout: notes } = await succeeds(documented('helm install'));
  await host.serving();
  expect((await succeeds(documented('--dry-run=server'))).stderr).toMatch(/^Warning: /m);
  const [status, list] = notes.match(/kubectl .*/g);
  expect((await succeeds(shell(`${status} && ${list} -oname`))).stdout.match(/\/kubevet-\w+/g)).toHaveLength(3);
});

test('policies in a ConfigMap of your own, even saved as UTF-16, and then through the chart', async () => {
  const policy = JSON.stringify(widgetsNeed('owner').policies['Widget.yaml']);
  writeFileSync(join(cwd, 'my-policies/Widget.yaml'), `\ufeff${policy}\r\n`, 'utf16le');
  await succeeds(documented('create configmap'));
  await widgetsAre('denied');
  await succeeds(shell('kubectl -n kubevet delete configmap kubevet-policies'));
  await widgetsAre('admitted');
  writeFileSync(join(cwd, 'my-policies/Widget.yaml'), `\ufeff${policy}\r\n`);
  await succeeds(documented('--set-file'));
  await widgetsAre('denied');
});

test('an upgrade keeps your values, and extraRules reach the role', async () => {
  const values = blocks('yaml').find((text) => text.includes('extraRules'));
  writeFileSync(join(cwd, 'values.yaml'), values);
  await succeeds(shell('helm upgrade kubevet deploy/chart -n kubevet --reuse-values -f values.yaml'));
  await succeeds(documented('--reset-then-reuse-values'));
  const { rules } = await cluster.api.json({ path: '/apis/rbac.authorization.k8s.io/v1/clusterroles/kubevet' });
  expect(rules).toEqual(expect.arrayContaining(load(values).rbac.extraRules));
  await widgetsAre('denied');
});

test('new tokens and a new certificate', async () => {
  const [before] = await host.webhooks('validate');
  await succeeds(documented('openssl rand'));
  await succeeds(documented('kubevet.dev/rotate'));
  await until('both to be registered', async () => {
    const [{ clientConfig }] = await host.webhooks('validate');
    const { service, caBundle } = before.clientConfig;
    return clientConfig.service.path !== service.path && clientConfig.caBundle !== caBundle;
  });
  expect((await cluster.api.json({ path: SECRET })).data).toHaveProperty(['previous-ca.crt']);
  await host.enforcing();
});

test('an uninstall whose hook fails keeps the guard, drops the hook’s role and can be run again', async () => {
  await strip('frozen');
  const reports = async () => (await succeeds(shell('kubectl get reports -A -oname'))).stdout;
  await write(cluster, agent('reported'), { fieldManager: 'helm' });
  await until('a Report', reports);
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const resourceRules = [
    { apiGroups: ['apps'], apiVersions: ['*'], operations: ['UPDATE'], resources: ['deployments'] },
  ];
  const freeze = [
    [
      'ValidatingAdmissionPolicy',
      { matchConstraints: { resourceRules }, validations: [{ expression: "request.name != 'frozen'" }] },
    ],
    ['ValidatingAdmissionPolicyBinding', { policyName: 'freeze', validationActions: ['Deny'] }],
  ].map(([kind, spec]) => ({ apiVersion, kind, metadata: { name: 'freeze' }, spec }));
  const isFrozen = async () => (await shell('kubectl label deployment frozen a=b --dry-run=server')).code !== 0;
  await succeeds(cluster.apply(freeze));
  await until('the freeze', isFrozen);

  expect((await documented('helm uninstall')).code).toBe(1);
  expect(host.logs()).toMatch(/frozen failed: .*freeze/);
  expect(await clusterWide()).toContain('kubevet-guard');
  expect(await clusterWide()).not.toMatch(/kubevet-(restore|mutate)/);
  expect(host.replicas()).toHaveLength(2);

  await succeeds(shell('kubectl delete validatingadmissionpolicybinding freeze'));
  await until('the thaw', async () => !(await isFrozen()));
  await succeeds(documented('helm uninstall'));
  expect(await isStripped('frozen')).toBe(false);
  expect(await clusterWide()).not.toContain('kubevet');
  for (const replica of host.kubelet.pods()) await replica.process.stop();
  await succeeds(documented('kubectl delete reports'));
  expect(await reports()).toBe('');
});

test('plain manifests with your image; emergency removal and uninstall with every replica down', async () => {
  writeFileSync(
    join(cwd, 'kustomization.yaml'),
    blocks('yaml').find((text) => text.includes('images:')),
  );
  expect((await succeeds(shell('kubectl kustomize .'))).stdout).toContain('image: registry.example.com/kubevet:');
  await succeeds(documented('kubectl apply -k'));
  await host.serving();
  await strip('stranded');
  await host.kubelet.stop();
  expect((await cluster.apply(largeDeployment('stranded'), '--server-side')).stderr).toContain('guard.kubevet.dev');

  await succeeds(documented('kubectl delete validatingwebhookconfiguration'));
  expect(await write(cluster, agent('unchecked'))).toBe('admitted');
  // No namespace controller runs here, so the test lets the namespace go.
  const finalized = until('the namespace to go', async () => {
    const path = '/api/v1/namespaces/kubevet';
    const namespace = await cluster.api.json({ path });
    const body = { ...namespace, spec: {} };
    return namespace.metadata.deletionTimestamp && cluster.api.json({ method: 'PUT', path: `${path}/finalize`, body });
  });
  await Promise.all([succeeds(documented('kubevet restore --stop-stripping')), finalized]);
  expect(await isStripped('stranded')).toBe(false);
  expect(await clusterWide()).not.toContain('kubevet');
});

test('that was every command, except those that need a container engine', () => {
  expect([...notRun].filter((command) => !command.startsWith('docker '))).toEqual([]);
});
