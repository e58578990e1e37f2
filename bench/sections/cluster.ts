import { crd, installCrds } from '../../test/harness/crds.ts';
import { unregister } from '../../test/harness/kubevet.ts';
import { estate } from '../inputs/estate.ts';
import { times } from '../inputs/objects.ts';
import { apiServerMetric, createAll, startLiveCluster, startRegistered } from '../rig/live.ts';
import { benchFile, kubevetCommand } from '../rig/programs.ts';
import { timed } from '../rig/timed.ts';
import { peakMiB } from '../rig/usage.ts';
import { burstOf, LARGEST_PATHS } from './burst.ts';

const CRDS = 500;
const UNCONCERNED_READS =
  /^apiserver_(request_total|longrunning_requests)\{.*group="vendor-\d+\.example\.com".*verb="(LIST|WATCH)"/;

/** Syncing, auditing and explaining in a real cluster, which also has CRDs that no policy concerns. */
export async function cluster(workspace) {
  const live = await startLiveCluster(workspace);
  await installCrds(
    live,
    times(CRDS, (n) => crd(`vendor-${n % 50}.example.com`, `Thing${n}`)),
  );
  const stored = new Set();
  const rows = [];
  for (const count of [10_000, 100_000]) {
    const { apps, objects } = estate(count);
    const identity = ({ kind, metadata }) => `${kind}/${metadata.name}`;
    await createAll(
      live,
      objects.filter((object) => !stored.has(identity(object))),
    );
    for (const object of objects) stored.add(identity(object));
    const measured = [...(await serving(workspace, live, apps)), ...(await commands(live, apps.at(-1)))];
    rows.push(...measured.map(([Work, Seconds, peak]) => ({ Objects: count, Work, Seconds, 'Peak RSS, MiB': peak })));
  }
  const reads = await apiServerMetric(live, UNCONCERNED_READS);
  if (reads > 0) throw new Error(`CRDs that no policy concerns were listed or watched ${reads} times`);
  return rows;
}

async function serving(workspace, live, apps) {
  const server = await startRegistered(workspace, live);
  const measured = [
    ['`serve`, until ready', server.readySeconds],
    ['`serve`, until audited', server.auditedSeconds, peakMiB(server.pid)],
  ];
  for (const path of LARGEST_PATHS) await burstOf(server, path, apps);
  measured.push(['`serve`, then all three bursts', undefined, peakMiB(server.pid)]);
  await server.stop();
  await unregister(live);
  const strict = await startRegistered(workspace, live, { args: ['--policies', benchFile('inputs/strict')] });
  measured.push(['`serve`, until audited, all objects faulty', strict.auditedSeconds, peakMiB(strict.pid)]);
  await strict.stop();
  await unregister(live);
  return measured;
}

async function commands({ kubeconfig }, { name, namespace }) {
  const measured = [];
  for (const [args, code] of [
    [['audit'], 1],
    [['explain', `servicemonitor/${name}`, '-n', namespace], 0],
  ]) {
    const { figures } = await timed(kubevetCommand([...args, '--kubeconfig', kubeconfig]), [code]);
    measured.push([`\`${args[0]}\``, figures.seconds, figures.peakMiB]);
  }
  return measured;
}
