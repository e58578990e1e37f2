import { Agent } from 'node:https';
import { EXCESSIVE_REVIEWS, HEAP_CAP } from '../../test/harness/excess.ts';
import { applications, logsInstance } from '../inputs/objects.ts';
import { post } from '../rig/load.ts';
import { startKubevetWith } from '../rig/servers.ts';
import { peakMiB } from '../rig/usage.ts';

/** Reviews far past each limit, each sent to a fresh server with 10,000 instances and a capped heap. */
export async function limits(workspace) {
  const objects = applications(10_000).map(logsInstance);
  const rows = [];
  for (const { input, build, status, words } of EXCESSIVE_REVIEWS) {
    const server = await startKubevetWith(workspace, objects, { flags: [HEAP_CAP] });
    const [body, agent] = [Buffer.from(build()), new Agent({ keepAlive: true, ca: server.ca })];
    const startedAt = performance.now();
    const response = await post(server.urlFor('validate'), body, { agent });
    const ms = performance.now() - startedAt;
    if (response.status !== status || !response.answer.includes(words)) {
      throw new Error(`${input} got ${response.status}: ${response.answer.slice(0, 500)}`);
    }
    rows.push({ Review: input, Status: `${status}`, 'Answered in, ms': ms, 'Peak RSS, MiB': peakMiB(server.pid) });
    agent.destroy();
    await server.stop();
  }
  return rows;
}
