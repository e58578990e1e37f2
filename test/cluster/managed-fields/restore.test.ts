import { afterAll, beforeAll, expect, test } from 'vitest';
import { kubevet } from '../../harness/kubevet.ts';
import { freePort } from '../../harness/processes.ts';
import { configMap, deployment, handle, isStripped, managersOf, STAMP, times, widget } from './objects.ts';
import { clusterWithWidgets, serveWith } from './stage.ts';
import { dataOf } from './twin.ts';

// These tests follow six objects from before kubevet is installed until it is removed, so they run in order.

const APPLIED = [deployment('applied'), configMap('applied'), widget('applied')];
const CREATED = [deployment('created'), configMap('created'), widget('created')];
const MANIFESTS = [...APPLIED, ...CREATED];

let cluster;
let server;
let original;

const stored = (object) => handle(cluster.api, object);
const readAll = () => Promise.all(MANIFESTS.map((manifest) => stored(manifest).get()));
const restore = (...flags) => kubevet(['restore', '--kubeconfig', cluster.kubeconfig, ...flags]);
const configurations = async () => (await cluster.kubectl(['get', 'mutatingwebhookconfigurations', '-oname'])).stdout;

beforeAll(async () => {
  cluster = await clusterWithWidgets();
  await cluster.apply(APPLIED);
  for (const manifest of CREATED) await stored(manifest).create(manifest);
  original = await readAll();
  server = await serveWith(cluster);
});

afterAll(async () => {
  await server?.stop();
  await cluster?.stop();
});

test('stored objects shrink at their next write', async () => {
  const nodes = (value) => (value instanceof Object ? Object.values(value) : []).reduce((n, v) => n + nodes(v), 1);
  const sizeOf = (object) => ({ bytes: JSON.stringify(object).length, nodes: nodes(object) });
  for (const object of original) {
    const [before, after] = [object, await stored(object).replace(object)].map(sizeOf);
    console.log(object.kind, object.metadata.name, JSON.stringify({ before, after }));
    expect(after.bytes).toBeLessThan(before.bytes * 0.8);
    expect(after.nodes).toBeLessThan(before.nodes * 0.6);
  }
});

test('--dry-run lists the stripped objects and changes nothing', async () => {
  const before = await readAll();
  const { code, stdout } = await restore('--dry-run', '--stop-stripping', 'kubevet-mutate');
  expect(code).toBe(0);
  expect(stdout.match(/^\[\d\/6\] .* would be restored$/gm)).toHaveLength(6);
  expect(stdout).toMatch(/^Would delete the .* kubevet-mutate\.\n.*Would restore 6 objects\.\n$/s);
  expect(await readAll()).toEqual(before);
  expect(await configurations()).toContain('kubevet-mutate');
});

test('it fails, and says why, when it may not list or patch, or cannot connect', async () => {
  await cluster.kubectl(['create', 'serviceaccount', 'reader']);
  await cluster.kubectl(['create', 'clusterrole', 'reader', '--verb=get,list', '--resource=configmaps']);
  await cluster.kubectl([
    'create',
    'clusterrolebinding',
    'reader',
    '--clusterrole=reader',
    '--serviceaccount=default:reader',
  ]);
  const token = (await cluster.kubectl(['create', 'token', 'reader'])).stdout.trim();
  const { code, stdout, stderr } = await kubevet(['restore', '--kubeconfig', cluster.kubeconfigFor(token)]);
  expect(code).toBe(2);
  expect(stdout).toMatch(/^Restored 0 objects\. 2 objects could not be restored\. \d+ stripped kinds could not be/);
  expect(stderr).toMatch(/cannot list Deployment.*applied failed: .*cannot patch/s);

  const closed = cluster.kubeconfigFor(token, { server: `https://127.0.0.1:${await freePort()}` });
  expect(await kubevet(['restore', '--kubeconfig', closed])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cannot read the cluster: .*ECONNREFUSED/),
  });
});

test('--stop-stripping never deletes the guard, and notices a configuration that comes back', async () => {
  expect(await restore('--stop-stripping', 'kubevet-guard')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not the one that strips'),
  });
  expect(await configurations()).toContain('kubevet-guard');
  expect(await restore('--stop-stripping', 'kubevet-mutate')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('was created again'),
  });
});

test("restore gives every field an owner, and kubectl's back to kubectl, with no policy for the kind", async () => {
  const { code, stdout } = await restore();
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/\[6\/6\].*\nRestored 6 objects\.\n$/) });
  for (const [position, object] of (await readAll()).entries()) {
    expect(dataOf(object)).toEqual(dataOf(original[position]));
    expect(object.metadata.annotations?.[STAMP]).toBeUndefined();
    const [{ manager, fieldsV1 }] = original[position].metadata.managedFields;
    const heir = manager === 'creator' ? 'kubevet-stripped' : manager;
    expect(object.metadata.managedFields.find((entry) => entry.manager === heir).fieldsV1).toMatchObject(fieldsV1);
  }
  expect(await restore()).toMatchObject({ code: 0, stdout: 'Restored 0 objects.\n' });
});

test('a restored object stays restored, while stripping goes on', async () => {
  for (const manifest of MANIFESTS) {
    const object = stored(manifest);
    const { resourceVersion } = (await object.get()).metadata;
    const written = [await object.replace({ ...manifest, metadata: { ...manifest.metadata, resourceVersion } })];
    // Past ten managers, the API server merges the oldest entries under another name.
    for (const manager of times(11, (n) => `writer-${n}`)) {
      written.push(await object.patch({ metadata: { labels: { [manager]: 'yes' } } }, { manager }));
    }
    expect(written.filter((version) => managersOf(version).length === 0)).toEqual([]);
  }
  expect(isStripped(await stored(configMap('late')).create(configMap('late')))).toBe(true);
});

test('an empty server-side apply restores one object', async () => {
  const object = stored(configMap('single'));
  await object.create(configMap('single'));
  expect(managersOf(await object.apply({}))).toEqual(['kubevet-stripped']);
});

test('it needs no running webhook, and --stop-stripping leaves the guard', async () => {
  await server.stop();
  const { code, stdout, stderr } = await restore('--stop-stripping', 'kubevet-mutate');
  expect(stderr).toMatch(/^Searching \d+ kinds/);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/^Deleted.*late restored\nRestored 1 /s) });
  expect(await configurations()).toMatch(/^\S+kubevet-guard\n$/);
  expect((await restore('--stop-stripping', 'kubevet-mutate')).stdout).toMatch(/^There is no/);
});
