import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/policy/package-root.ts';
import { binary } from '../harness/binaries.ts';
import {
  agent,
  CHART,
  configurationPath,
  hostChart,
  largeDeployment,
  succeeds,
  widgetsNeed,
  write,
} from '../harness/chart.ts';
import { startCluster } from '../harness/cluster.ts';
import { freePort, start, until } from '../harness/processes.ts';

const ON = { enabled: true };
const VALUES = { failurePolicy: 'Fail', serviceMonitor: ON, prometheusRule: ON, dashboard: ON };
const PATIENT = { timeout: 60_000, interval: 250 };
const OWN = '/apis/monitoring.coreos.com/v1/namespaces/kubevet';
let cluster;
let host;
let prometheus;
let url;

function saved(name, content) {
  writeFileSync(join(cluster.dir, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(cluster.dir, name);
}

async function query(expr) {
  const { data, error } = await (await fetch(`${url}/api/v1/query?${new URLSearchParams({ query: expr })}`)).json();
  if (error) throw new Error(`${expr}: ${error}`);
  return data.result;
}

/** The alerts of the installed PrometheusRule whose condition holds now, whether or not they have waited out `for`. */
async function raised() {
  const [{ rules }] = (await cluster.api.json({ path: `${OWN}/prometheusrules/kubevet` })).spec.groups;
  const results = await Promise.all(rules.map(({ expr }) => query(expr)));
  return rules.filter((_, position) => results[position].length > 0).map(({ alert }) => alert);
}

/** What the Prometheus operator would make of the ServiceMonitor, and the API server beside it. */
async function scrapeConfigs() {
  const [{ port, scheme, tlsConfig }] = (await cluster.api.json({ path: `${OWN}/servicemonitors/kubevet` })).spec
    .endpoints;
  const { name, key } = tlsConfig.ca.secret;
  const { data } = await cluster.api.json({ path: `/api/v1/namespaces/kubevet/secrets/${name}` });
  return [
    {
      job_name: 'kubevet',
      scheme,
      tls_config: { server_name: tlsConfig.serverName, ca_file: saved('scrape-ca', atob(data[key])) },
      static_configs: [{ targets: host.replicas().map((pod) => `${pod.ip}:${pod.portNamed(port)}`) }],
    },
    {
      job_name: 'apiserver',
      scheme: 'https',
      tls_config: { ca_file: cluster.caFile },
      authorization: { credentials: cluster.token },
      static_configs: [{ targets: [`127.0.0.1:${cluster.port}`] }],
    },
  ];
}

beforeAll(async () => {
  cluster = await startCluster();
  host = await hostChart(cluster);
  await host.install(VALUES);
  const rule_files = [join(CHART, 'files/alerts.yaml')];
  const config = { global: { scrape_interval: '2s' }, rule_files, scrape_configs: await scrapeConfigs() };
  const address = `127.0.0.1:${await freePort()}`;
  url = `http://${address}`;
  prometheus = start(binary('prometheus'), [
    `--config.file=${saved('prometheus.yml', config)}`,
    `--storage.tsdb.path=${join(cluster.dir, 'tsdb')}`,
    `--web.listen-address=${address}`,
  ]);
  await until('three targets to be up', async () => (await query('up == 1')).length === 3).catch((error) => {
    throw new Error(`${error.message}\n${prometheus.output()}`);
  });
});

afterAll(async () => {
  await prometheus?.stop();
  await host?.stop();
  await cluster?.stop();
});

test('every panel of the dashboard has data', async () => {
  const { data } = await cluster.api.json({ path: '/api/v1/namespaces/kubevet/configmaps/kubevet-dashboard' });
  const queries = JSON.parse(data['kubevet.json']).panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  await (await host.leader()).get('/absent');
  await succeeds(cluster.apply(largeDeployment('stripped')));
  expect(await write(cluster, agent('stored'), { fieldManager: 'helm' })).toBe('admitted');
  expect(queries.length).toBeGreaterThan(10);
  for (const expr of queries) {
    await expect
      .poll(() => query(expr.replaceAll('$__rate_interval', '5m')), { ...PATIENT, message: expr })
      .not.toEqual([]);
  }
});

test('a healthy install that denies writes raises no alert', async () => {
  // A busy machine may make a review slow, and then that alert is right.
  const unexpected = async () => (await raised()).filter((alert) => alert !== 'KubevetSlow');
  expect(await write(cluster, agent('unmatched'))).toBe('denied');
  await expect.poll(unexpected, PATIENT).toEqual([]);
});

test('every alert is documented, and uses only metrics that the leader has', async () => {
  const { body } = await (await host.leader()).get('/metrics');
  const page = readFileSync(packagePath('docs/operations.md'), 'utf8');
  for (const { alert, expr } of load(readFileSync(join(CHART, 'files/alerts.yaml'), 'utf8')).groups[0].rules) {
    expect(page).toContain(`| \`${alert}\` `);
    for (const name of expr.match(/kubevet_\w+/g) ?? [])
      expect(body).toContain(`# TYPE ${name.replace('_bucket', '')} `);
  }
  for (const name of body.match(/(?<=^# TYPE )\w+/gm)) expect(page).toContain(`\`${name}\``);
});

test('a policy for a kind that the role does not cover raises the audit’s alert', async () => {
  await host.release('upgrade', { ...VALUES, policies: widgetsNeed('owner').policies });
  await expect.poll(raised, PATIENT).toContain('KubevetAuditFailing');
});

test('a broken policy and a deleted webhook raise theirs, but not a webhook that is switched off', async () => {
  await host.release('upgrade', { ...VALUES, policies: { 'Widget.yaml': 'x-kubevet: [' } });
  await cluster.api.json({ method: 'DELETE', path: configurationPath('mutate') });
  await expect.poll(raised, PATIENT).toEqual(expect.arrayContaining(['KubevetWebhookMissing', 'KubevetPolicyBroken']));
  await host.release('upgrade', { ...VALUES, webhooks: { mutate: false } });
  expect(await raised()).not.toContain('KubevetWebhookMissing');
  await host.release('upgrade', VALUES);
  await until('stripping to be back', async () => (await host.webhooks('mutate')).length > 0);
});

test('an outage raises its three, and tells refused writes from unchecked ones', async () => {
  await host.kubelet.stop();
  let serial = 0;
  const afterWrites = async () => {
    await succeeds(cluster.apply(largeDeployment(`unstripped-${serial++}`)));
    expect(await write(cluster, agent('refused'))).toContain('failed calling webhook');
    return raised();
  };
  await expect
    .poll(afterWrites, PATIENT)
    .toEqual(expect.arrayContaining(['KubevetDown', 'KubevetUnreachable', 'KubevetBlockingWrites']));
  const refusing = await query('apiserver_admission_webhook_rejection_count{error_type="calling_webhook_error"}');
  expect(refusing.map(({ metric }) => metric.name)).toEqual(['validate.kubevet.dev']);
});
