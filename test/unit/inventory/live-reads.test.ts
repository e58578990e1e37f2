import { expect, test } from 'vitest';
import { LiveInventory } from '../../../src/cluster/live-inventory.ts';
import { metadataView } from '../../../src/inventory/view.ts';
import { silentLogger } from '../../../src/telemetry/logger.ts';
import { noMetrics } from '../../../src/telemetry/metrics.ts';

test('16 live reads run and 1,024 wait, and the next is unknown without waiting', async () => {
  let running = 0;
  const api = { open: () => new Promise(() => running++) };
  const discovery = { find: () => ({ apiVersion: 'v1', kind: 'Service', resource: 'services', namespaced: true }) };
  const inventory = new LiveInventory({ api, discovery, logger: silentLogger, metrics: noMetrics, readSecrets: false });
  const confirm = (n) =>
    inventory.confirm(metadataView('Service'), { namespaces: [`team-${n}`], selector: [] }, new AbortController());
  const reads = Array.from({ length: 16 + 1_024 + 1 }, (_, n) => confirm(n));
  const first = await Promise.race(reads.map(async (read, position) => ({ position, ...(await read) })));
  expect(first).toEqual({ position: 1_040, state: 'unknown', reason: 'too many lists are waiting' });
  await expect.poll(() => running).toBe(16);
});
