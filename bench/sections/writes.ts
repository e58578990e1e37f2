import { setTimeout as sleep } from 'node:timers/promises';
import { unregister } from '../../test/harness/kubevet.ts';
import { until } from '../../test/harness/processes.ts';
import { seeded } from '../../test/harness/seeded.ts';
import * as make from '../inputs/objects.ts';
import {
  apiServerMetric,
  create,
  createAll,
  MUTATING,
  startLiveCluster,
  startRegistered,
  VALIDATING,
} from '../rig/live.ts';
import { interleaved, median } from '../rig/rounds.ts';
import { startIdleWebhook } from '../rig/servers.ts';

const WRITES_EACH = 1_000;
/** The API server reloads its webhook configurations from a watch, and offers no way to wait for that. */
const RELOAD_MS = 1_500;
const KINDS = {
  'GrafanaAgent, reviewed': (app, name) => make.grafanaAgent({ ...app, name }, { matchLabels: { agent: app.name } }, 6),
  'ConfigMap, of no concern': (app, name) => make.configMap({ ...app, name }, 6),
};

/** The time that a client waits for a create, one at a time, with each webhook in turn on one API server. */
export async function writes(workspace, { rounds }) {
  const live = await startLiveCluster(workspace);
  const apps = make.applications(10_000);
  await createAll(live, [make.namespace(apps[0].namespace), ...apps.map(make.logsInstance)]);
  const kubevet = await startRegistered(workspace, live, { pin: false });
  const idle = await startIdleWebhook(workspace, { pin: false });
  const borrowed = await borrowConfigurations(live, idle);
  // Paused, kubevet neither puts its configurations back nor watches, and it keeps its compiled code.
  const setUps = [
    { webhook: 'none', enter: () => kubevet.signal('SIGSTOP') && unregister(live) },
    { webhook: 'idle', enter: () => live.api.json({ method: 'POST', path: VALIDATING, body: configurationOf(idle) }) },
    {
      webhook: 'kubevet',
      async enter() {
        await unregister(live);
        for (const call of borrowed) await live.api.json(call);
      },
    },
    {
      webhook: 'kubevet',
      async enter() {
        await unregister(live);
        kubevet.signal('SIGCONT');
        await until('kubevet to register', async () => (await live.api.json({ path: VALIDATING })).items.length > 0);
      },
    },
  ];
  const random = seeded(6);
  let written = 0;
  const next = (build) => build(random.pick(apps), `write-${written++}`);
  const [none, baseline, conditions, ours] = await interleaved(setUps, rounds, (setUp) => measure(live, setUp, next));
  return Object.keys(KINDS).map((kind) => ({
    Write: kind,
    'No webhook, ms': none[kind],
    'Idle webhook, ms': baseline[kind],
    'Idle, registered as kubevet is, ms': conditions[kind],
    'kubevet, ms': ours[kind],
    'To idle': ours[kind] / baseline[kind],
  }));
}

async function measure(live, { webhook, enter }, next) {
  await enter();
  await sleep(RELOAD_MS);
  const calls = () =>
    apiServerMetric(live, new RegExp(`^apiserver_admission_webhook_request_total.code="200",name="[^"]*${webhook}`));
  const callsBefore = await calls();
  const medians = {};
  for (const [kind, build] of Object.entries(KINDS)) {
    const samples = [];
    for (const object of make.times(WRITES_EACH, () => next(build))) {
      const startedAt = performance.now();
      await create(live, object);
      samples.push(performance.now() - startedAt);
    }
    medians[kind] = median(samples);
  }
  if (webhook !== 'none' && (await calls()) - callsBefore < WRITES_EACH) throw new Error(`writes went past ${webhook}`);
  return medians;
}

/** The calls that give the idle webhook kubevet's rules and match conditions, to show what those alone cost. */
async function borrowConfigurations({ api }, idle) {
  const [{ clientConfig }] = configurationOf(idle).webhooks;
  const calls = [];
  for (const path of [VALIDATING, MUTATING]) {
    for (const { metadata, webhooks } of (await api.json({ path })).items) {
      const body = { metadata: { name: metadata.name }, webhooks: webhooks.map((each) => ({ ...each, clientConfig })) };
      calls.push({ method: 'POST', path, body });
    }
  }
  return calls;
}

function configurationOf({ url, ca }) {
  const resources = ['grafanaagents', 'configmaps'];
  const webhook = {
    name: 'idle.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { url, caBundle: ca.toString('base64') },
    rules: [{ apiGroups: ['*'], apiVersions: ['*'], resources, operations: ['CREATE'] }],
  };
  return { metadata: { name: 'idle' }, webhooks: [webhook] };
}
