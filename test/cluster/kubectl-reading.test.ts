import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Discovery } from '../../src/cluster/discovery.ts';
import { readManifests } from '../../src/manifests/read-manifests.ts';
import { startCluster } from '../harness/cluster.ts';
import { crd, installCrds } from '../harness/crds.ts';
import { scratch } from '../harness/scratch.ts';
import { FILES, REFUSED, SCALARS, STRUCTURES, widget } from '../unit/manifests/readings.ts';

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
  await installCrds(cluster, [crd('example.com', 'Widget')]);
});
afterAll(() => cluster?.stop());

const create = (path, ...flags) => cluster.kubectl(['create', '--dry-run=server', '-f', path, ...flags]);
const file = (content) => join(scratch({ 'a.yaml': content }), 'a.yaml');

async function specsIn(content) {
  const { stdout, stderr } = await create(file(content), '-o', 'jsonpath={.spec}{"\\n"}');
  expect(stderr).toBe('');
  return JSON.parse(`[${stdout.trim().replaceAll('\n', ',')}]`);
}

test('kubectl reads every scalar as the table says', async () => {
  const [spec] = await specsIn(widget(SCALARS.map(([text], position) => `k${position}: ${text}`).join('\n')));
  expect(SCALARS.map(([text], position) => [text, spec[`k${position}`]])).toEqual(SCALARS);
});

test.each(STRUCTURES)('kubectl reads %s as the table says', async (_, text, spec) => {
  expect(await specsIn(widget(text))).toEqual([spec]);
});

test.each(FILES)('kubectl reads %s', async (_, content, count) => {
  expect(await specsIn(content)).toEqual(Array(count).fill({ a: 'é' }));
});

test.each(REFUSED)('kubectl refuses %s', async (_, text) => {
  expect(await create(file(widget(text)))).toMatchObject({ code: 1, stderr: expect.stringMatching(/error parsing/) });
});

test('a folder is read in kubectl’s order', async () => {
  const names = ['b.yaml', 'C.yaml', 'a/z.yaml', 'a-b.yaml', 'a.yaml', '10.yaml', '9.json', '_.yml', 'é.yaml'];
  const named = (position) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `c${position}` } });
  const folder = scratch(Object.fromEntries(names.map((name, position) => [name, named(position)])));
  const { stdout } = await create(folder, '-R', '-o', 'name');
  const { manifests } = await readManifests([folder]);
  expect(manifests.map(({ object }) => `configmap/${object.metadata.name}\n`).join('')).toBe(stdout);
  expect(manifests).toHaveLength(names.length);
});

test('every built-in kind gets a namespace exactly when the API server gives it one', async () => {
  const discovery = new Discovery(cluster.api);
  await discovery.refresh();
  const stored = discovery.resources().filter(({ verbs }) => verbs.includes('list'));
  const items = stored.map(({ apiVersion, kind }) => ({ apiVersion, kind, metadata: { name: 'a' } }));
  const { manifests } = await readManifests([file({ apiVersion: 'v1', kind: 'List', items })]);
  expect(manifests.map(({ object }) => [object.kind, 'namespace' in object.metadata])).toEqual(
    stored.map(({ kind, namespaced }) => [kind, namespaced]),
  );
});
