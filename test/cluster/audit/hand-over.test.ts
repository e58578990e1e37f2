import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../../harness/cluster.ts';
import { installCrds, monitoringCrds } from '../../harness/crds.ts';
import { BIN } from '../../harness/kubevet.ts';
import { agent, instance } from '../../harness/monitoring.ts';
import { start, until } from '../../harness/processes.ts';
import { scratch } from '../../harness/scratch.ts';
import { eventOn, eventsIn, inNamespace, store } from './stage.ts';

function startReplica({ kubeconfig }) {
  const flags = [
    '--kubeconfig',
    kubeconfig,
    '--port=0',
    '--tls-dir',
    scratch(),
    '--namespace=default',
    '--lease=audit',
  ];
  const replica = start(process.execPath, [BIN, 'serve', ...flags]);
  onTestFinished(() => replica.stop());
  return { ...replica, logged: (message) => until(message, () => replica.output().includes(`"msg":"${message}"`)) };
}

test('the next holder of the Lease takes the audit over, and continues its Events', async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  await installCrds(cluster, monitoringCrds());
  await store(cluster, inNamespace('shop', agent('main', 'main')));
  const leader = startReplica(cluster);
  await leader.logged('leading');
  const follower = startReplica(cluster);
  await follower.logged('listening');
  const first = await eventOn(cluster, 'shop/main', 'SelectorNoMatch');
  expect(follower.output()).not.toMatch(/leading|audited/);

  expect(await leader.stop('SIGTERM')).toBe(0);
  await until('the follower to renew the Event', async () =>
    (await eventsIn(cluster, 'shop')).some(({ lastTimestamp }) => lastTimestamp > first.lastTimestamp),
  );
  expect((await eventsIn(cluster, 'shop')).map(({ metadata }) => metadata.uid)).toEqual([first.metadata.uid]);

  await store(cluster, inNamespace('shop', instance('logs', 'main')));
  expect(await eventOn(cluster, 'shop/main', 'Resolved')).toMatchObject({ type: 'Normal' });
});
