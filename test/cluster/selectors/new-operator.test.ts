import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { crd, installCrds } from '../../harness/crds.ts';
import { until } from '../../harness/processes.ts';
import { useStage } from './stage.ts';

const stage = useStage(['--policies', fileURLToPath(new URL('../../../examples/policies', import.meta.url))]);
const object = (kind, metadata, spec) => ({ apiVersion: 'example.com/v1', kind, metadata, spec });
const backup = object(
  'Backup',
  { name: 'nightly' },
  { schedule: '@daily', storeSelector: { matchLabels: { tier: 'cold' } } },
);
const asked = (plural) => stage.proxy.requests.filter(({ path }) => path.endsWith(`/${plural}`));
const watchesStores = () => stage.proxy.watchedPaths().includes('/apis/example.com/v1/backupstores');

test('a kind is not read while no installed kind needs it', async () => {
  await installCrds(stage.cluster, [crd('example.com', 'BackupStore'), crd('example.com', 'Unrelated')]);
  const seen = asked('apis').length;
  await until('two more rounds of discovery', () => asked('apis').length >= seen + 2);
  expect([...asked('backupstores'), ...asked('unrelateds')]).toEqual([]);
});

test('one policy file supports an operator that is installed later', async () => {
  await installCrds(stage.cluster, [crd('example.com', 'Backup')]);
  await until('the stores to be watched', watchesStores);
  await stage.cluster.apply(object('BackupStore', { name: 'tape', labels: { tier: 'Cold' } }));
  const denial = await until('the kind to be registered', async () => {
    const { code, stderr } = await stage.cluster.apply(backup, '--dry-run=server');
    return code === 1 && stderr;
  });
  expect(denial).toMatch(/BackupStore tape.*tier=Cold/);
  await stage.cluster.kubectl(['label', 'backupstore/tape', 'tier=cold', '--overwrite']);
  expect(await stage.cluster.apply(backup)).toMatchObject({ code: 0, stderr: '' });
});

test('its targets are read as metadata, in pages, and no CRD or Secret is ever read', () => {
  expect(asked('backupstores').length).toBeGreaterThan(1);
  for (const { accept, isWatch, query } of asked('backupstores')) {
    expect(accept).toContain('as=PartialObjectMetadata');
    expect(query.has(isWatch ? 'allowWatchBookmarks' : 'limit')).toBe(true);
  }
  expect([...asked('customresourcedefinitions'), ...asked('secrets'), ...asked('unrelateds')]).toEqual([]);
});

test('the watch ends when the operator is removed', async () => {
  await stage.cluster.kubectl(['delete', 'crd', 'backups.example.com']);
  await until('the watch to end', () => !watchesStores());
  expect(await stage.kubevet.metrics()).not.toContain('kubevet_inventory_objects{kind="BackupStore');
});
