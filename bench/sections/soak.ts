import { setTimeout as sleep } from 'node:timers/promises';
import { estate } from '../inputs/estate.ts';
import { logsInstance } from '../inputs/objects.ts';
import { reviewsOf, WORKLOADS } from '../inputs/workloads.ts';
import { collectionOf, create, createAll, startLiveCluster, startRegistered } from '../rig/live.ts';
import { assertRight, load, writePool } from '../rig/load.ts';
import { forgetPeak, heapProbe, peakMiB, residentMiB } from '../rig/usage.ts';

const SECONDS_EACH_MINUTE = { admit: 45, 'deny with a near miss': 10, 'reverse check': 5 };
const SHORT_LIVED = 100;

/** Memory, minute by minute, under full load in a real cluster of 10,000 objects that keep changing. */
export async function soak(workspace, { soakMinutes }) {
  const live = await startLiveCluster(workspace);
  const { apps, objects } = estate(10_000);
  await createAll(live, objects);
  const { flags, liveMiB } = heapProbe(workspace);
  const server = { ...(await startRegistered(workspace, live, { flags })), liveMiB };
  const phases = [];
  for (const [path, seconds] of Object.entries(SECONDS_EACH_MINUTE)) {
    const reviews = reviewsOf(WORKLOADS[path], apps, 2048);
    await assertRight(server, WORKLOADS[path], reviews);
    phases.push({ seconds, pool: writePool(workspace, reviews) });
  }
  const traffic = { writes: 0, stopped: false };
  const measuring = measure(server, phases, traffic, soakMinutes).finally(() => {
    traffic.stopped = true;
  });
  return (await Promise.all([measuring, churn(live, apps, traffic)]))[0];
}

async function measure(server, phases, traffic, minutes) {
  const rows = [];
  server.liveMiB();
  for (let minute = 1; minute <= minutes; minute++) {
    let reviews = 0;
    for (const { seconds, pool } of phases)
      reviews += seconds * (await load(server, pool, { seconds })).reviewsPerSecond;
    rows.push({
      Minute: minute,
      Reviews: reviews,
      'Watched writes': traffic.writes,
      'Live heap, MiB': server.liveMiB(),
      'RSS, MiB': residentMiB(server.pid),
      'Peak RSS, MiB': peakMiB(server.pid),
    });
    traffic.writes = 0;
    forgetPeak(server.pid);
  }
  return rows;
}

/** Creates, relabels and deletes objects whose names and labels never come again, which is what would leak. */
async function churn(live, apps, traffic) {
  const paths = [];
  for (let turn = 0; !traffic.stopped; turn++) {
    const instance = logsInstance({ ...apps[turn % apps.length], name: `short-lived-${turn}` });
    const path = `${collectionOf(instance)}/${instance.metadata.name}`;
    await create(live, instance);
    const body = { metadata: { labels: { [`revision-${turn}`]: 'true' } } };
    await live.api.json({ method: 'PATCH', path, body, contentType: 'application/merge-patch+json' });
    traffic.writes += 2;
    if (paths.push(path) > SHORT_LIVED) {
      await live.api.json({ method: 'DELETE', path: paths.shift() });
      traffic.writes++;
    }
    await sleep(20);
  }
}
