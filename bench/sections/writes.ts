import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../../test/harness/seeded.ts';
import { estate } from '../inputs/estate.ts';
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
import { startIdleWebhook, startKubevet } from '../rig/servers.ts';

/** Short turns, so that the API server's garbage collection and the machine's slow spells fall on every set-up. */
const WRITES_A_TURN = 40;
const TURNS_A_ROUND = 20;
/** The API server reloads its webhook configurations from a watch, and offers no way to wait for that. */
const RELOAD_MS = 1_500;
const UNPINNED = { pin: false };
const KINDS = {
  GrafanaAgent: (app, name) => make.grafanaAgent({ ...app, name }, { matchLabels: { agent: app.name } }, 6),
  ConfigMap: (app, name) => make.configMap({ ...app, name }, 6),
};
const BASELINE = 'Idle';

/** From the baseline on, each adds one of kubevet's costs to the one before. */
const SET_UPS = {
  None: async () => {},
  [BASELINE]: async (workspace, live) => registerPlainly(live, await startIdleWebhook(workspace, UNPINNED)),
  'Idle, with kubevet’s match conditions': registerAsKubevet,
  'The same, while kubevet watches': async (workspace, live) => {
    await registerAsKubevet(workspace, live);
    await startKubevet(workspace, () => ['--kubeconfig', live.kubeconfig, '--no-audit'], UNPINNED);
  },
  'kubevet, not auditing': async (workspace, live) =>
    startRegistered(workspace, live, { ...UNPINNED, args: ['--no-audit'] }),
  kubevet: (workspace, live) => startRegistered(workspace, live, UNPINNED),
};

/** The time that a client waits for a create, one at a time. Each set-up has an API server of its own. */
export async function writes(workspace, { rounds }) {
  const { apps, objects } = estate(10_000);
  const entrants = [];
  for (const [webhook, setUp] of Object.entries(SET_UPS)) {
    const live = await startLiveCluster(workspace, { syncToDisk: true });
    await createAll(live, objects);
    await setUp(workspace, live);
    entrants.push({ webhook, live, apps, random: seeded(6), written: 0 });
  }
  await sleep(RELOAD_MS);
  const figures = await interleaved(entrants, rounds * TURNS_A_ROUND, measure);
  for (const { webhook, live, written } of entrants.slice(1)) {
    const reviewed = await apiServerMetric(live, /^apiserver_admission_webhook_request_total.code="200"/);
    if (reviewed < written / Object.keys(KINDS).length) throw new Error(`writes went past the webhook: ${webhook}`);
  }
  const idle = figures[Object.keys(SET_UPS).indexOf(BASELINE)];
  return figures.map(({ GrafanaAgent, ConfigMap }, position) => ({
    Webhook: entrants[position].webhook,
    'GrafanaAgent, ms': GrafanaAgent,
    'To idle': GrafanaAgent / idle.GrafanaAgent,
    'ConfigMap, ms': ConfigMap,
    'ConfigMap to idle': ConfigMap / idle.ConfigMap,
  }));
}

async function measure(entrant) {
  const { live, apps, random } = entrant;
  const medians = {};
  for (const [kind, build] of Object.entries(KINDS)) {
    const samples = [];
    for (const object of make.times(WRITES_A_TURN, () => build(random.pick(apps), `write-${entrant.written++}`))) {
      const startedAt = performance.now();
      await create(live, object);
      samples.push(performance.now() - startedAt);
    }
    medians[kind] = median(samples);
  }
  return medians;
}

const addressOf = ({ url, ca }) => ({ url, caBundle: ca.toString('base64') });

function registerPlainly({ api }, idle) {
  const resources = ['grafanaagents', 'configmaps'];
  const webhook = {
    name: 'idle.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: addressOf(idle),
    rules: [{ apiGroups: ['*'], apiVersions: ['*'], resources, operations: ['CREATE'] }],
  };
  return api.json({ method: 'POST', path: VALIDATING, body: { metadata: { name: 'idle' }, webhooks: [webhook] } });
}

/** Has kubevet register, and then puts the idle webhook in its place. */
async function registerAsKubevet(workspace, live) {
  await (await startRegistered(workspace, live, { args: ['--no-audit'] })).stop();
  const clientConfig = addressOf(await startIdleWebhook(workspace, UNPINNED));
  for (const path of [VALIDATING, MUTATING]) {
    for (const { metadata, webhooks } of (await live.api.json({ path })).items) {
      const body = { metadata, webhooks: webhooks.map((each) => ({ ...each, clientConfig })) };
      await live.api.json({ method: 'PUT', path: `${path}/${metadata.name}`, body });
    }
  }
}
