import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCluster } from '../../harness/cluster.ts';
import { crd, installCrds } from '../../harness/crds.ts';
import { startKubevet, unregister } from '../../harness/kubevet.ts';
import { until } from '../../harness/processes.ts';
import { configMap, handle, STAMP, widgetCrd } from './objects.ts';

export const WIDGET_POLICY = { group: 'example.com', kind: 'Widget' };

export async function clusterWithWidgets() {
  const cluster = await startCluster();
  await installCrds(cluster, [crd('example.com', 'Gadget'), widgetCrd()]);
  await until('the schemas', async () => {
    const { components } = await cluster.api.json({ path: '/openapi/v3/apis/example.com/v1' });
    return ['Gadget', 'Widget'].every((kind) => `com.example.v1.${kind}` in components.schemas);
  });
  return cluster;
}

/** kubevet with one policy for each of these `x-kubevet` sections. */
export function serveWith(cluster, sections = [WIDGET_POLICY], args = []) {
  const folder = mkdtempSync(join(cluster.dir, 'policies-'));
  for (const [position, section] of sections.entries())
    writeFileSync(join(folder, `${position}.json`), JSON.stringify({ 'x-kubevet': section }));
  const policies = sections.length > 0 ? ['--policies', folder] : [];
  // A review that timed out on a busy machine would count as kubevet being down.
  return startKubevet(cluster, { args: ['--timeout', '30', ...policies, ...args] });
}

/** Stops kubevet, deletes its configurations, and waits until the API server has forgotten the guard. */
export async function uninstall(cluster, server) {
  await server?.stop();
  await unregister(cluster);
  const manifest = configMap('guard-probe', 0);
  const probe = handle(cluster.api, manifest);
  await probe.create(manifest);
  // An object created with only a name has no list, so the stamp makes it one that the guard must see.
  await probe.patch({ metadata: { annotations: { [STAMP]: 'true' } } });
  await until('the guard to go', () => probe.apply({ data: { a: 'b' } }, { dryRun: 'All' }));
  await probe.delete();
}

/** The sum of the series that match. */
export async function metric(server, pattern) {
  const lines = (await server.metrics()).split('\n').filter((line) => pattern.test(line));
  return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
