import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { binary } from '../harness/binaries.ts';
import {
  agent,
  collectionOf,
  hostChart,
  instance,
  largeDeployment,
  SECRET,
  succeeds,
  widget,
  widgetsNeed,
  write,
} from '../harness/chart.ts';
import { startCluster } from '../harness/cluster.ts';
import { run, until } from '../harness/processes.ts';
import { startProxy } from '../harness/tcp-proxy.ts';

const VALUES = { failurePolicy: 'Fail', timeoutSeconds: 15, shutdownDelaySeconds: 4, ...widgetsNeed('owner') };
const DRY_RUN = { dryRun: 'All' };
const INSTANCES = 'kubevet_inventory_objects{kind="LogsInstance.monitoring.grafana.com"}';
let cluster;
let host;
let link;
let linkIsUp = true;
let serial = 0;

const remove = (object) =>
  cluster.api.json({ method: 'DELETE', path: `${collectionOf(object)}/${object.metadata.name}` });

beforeAll(async () => {
  // Without the watch cache, watches come from etcd and so meet its compaction.
  cluster = await startCluster({ apiServerFlags: ['--watch-cache=false'] });
  link = await startProxy({}, () => linkIsUp && { host: '127.0.0.1', port: cluster.port });
  host = await hostChart(cluster, { apiServer: `https://127.0.0.1:${link.port}` });
});

afterAll(async () => {
  await host?.stop();
  link?.stop();
  await cluster?.stop();
});

/** Runs `disturb` while three clients write, and expects every write to get the right verdict. */
async function underSteadyWrites(disturb) {
  const wrong = [];
  let [writes, done] = [0, false];
  async function expectVerdict(wanted, object, query) {
    const verdict = await write(cluster, object, query);
    writes++;
    if (verdict !== wanted) wrong.push(`${object.kind} ${object.metadata.name}: ${verdict}`);
    await sleep(20);
  }
  async function client() {
    while (!done) {
      const name = `steady-${serial++}`;
      await expectVerdict('denied', agent(name));
      await expectVerdict('admitted', instance(name), DRY_RUN);
      await expectVerdict('admitted', agent(name), DRY_RUN);
      await expectVerdict('admitted', instance(name));
      await expectVerdict('admitted', agent(name));
      await expectVerdict('denied', widget(name, {}), DRY_RUN);
      await expectVerdict('admitted', widget(name, { owner: 'me', size: 1 }), DRY_RUN);
      await Promise.allSettled([remove(agent(name)), remove(instance(name))]);
    }
  }
  const clients = Promise.all([client(), client(), client()]);
  try {
    await disturb();
    const sofar = writes;
    await until('more writes', () => writes > sofar + 50);
  } finally {
    done = true;
    await clients;
  }
  expect(wrong, `of ${writes} writes`).toEqual([]);
}

/** Each replica must forget a target that went while it could not watch, and learn of those that came. */
async function expectInventoryAfter(outage) {
  const [gone, label] = [instance(`gone-${serial++}`), `came-${serial++}`];
  const count = async () =>
    (await cluster.api.json({ path: collectionOf(gone).replace('/namespaces/default', '') })).items.length;
  const inStep = async () => {
    const wanted = await count();
    const sizes = await Promise.all(host.replicas().map((replica) => replica.metric(INSTANCES)));
    return sizes.length === 2 && sizes.every((size) => size === wanted);
  };
  expect(await write(cluster, gone)).toBe('admitted');
  await until('the inventories to have it', inStep);
  await outage(async () => {
    await remove(gone);
    // kubevet's own namespace takes writes whatever state kubevet is in.
    for (const name of [`${label}-a`, `${label}-b`]) {
      expect(await write(cluster, { ...instance(name), metadata: { name, namespace: 'kubevet' } })).toBe('admitted');
    }
  });
  await until('the inventories to be right', inStep);
  for (const replica of host.replicas()) {
    await host.routeTo(replica);
    expect(await write(cluster, agent(gone.metadata.name))).toBe('denied');
  }
  await host.routeTo(undefined);
}

async function whileCutOff(act) {
  linkIsUp = false;
  link.cut();
  await act().finally(() => {
    linkIsUp = true;
  });
}

// The later tests use this release.
test('no write fails while a fail-closed install waits for its first ready replica', async () => {
  host.kubelet.probing = false;
  const installed = host.install(VALUES);
  await until('both replicas to be up', async () => {
    const answers = await Promise.all(host.kubelet.pods().map((pod) => pod.passesReadiness()));
    return answers.filter(Boolean).length === 2;
  });
  for (let attempt = 0; attempt < 10; attempt++) {
    expect(await write(cluster, agent('early'), DRY_RUN)).toBe('admitted');
    await sleep(300);
  }
  host.kubelet.probing = true;
  await installed;
});

test('no write fails across a rolling restart', async () => {
  const old = host.replicas();
  expect((await host.webhooks('validate'))[0].failurePolicy).toBe('Fail');
  await underSteadyWrites(async () => {
    await succeeds(cluster.kubectl(['-n', 'kubevet', 'rollout', 'restart', 'deployment/kubevet']));
    await host.rolledOut();
  });
  expect(old.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(host.replicas()).toHaveLength(2);
});

test('no write fails across a CA rotation, even on new connections', async () => {
  const { data: before } = await cluster.api.json({ path: SECRET });
  const refused = [];
  const handshake = (replica, ca) =>
    replica.get('/healthz', { rejectUnauthorized: true, ca, servername: 'kubevet.kubevet.svc' });
  await underSteadyWrites(async () => {
    await succeeds(cluster.kubectl(['-n', 'kubevet', 'annotate', 'secret/kubevet', 'kubevet.dev/rotate=now']));
    // The API server reuses its connections, so the test makes the new ones that would meet an untrusted certificate.
    await until('both replicas to switch', async () => {
      const switched = host
        .replicas()
        .every((replica) => replica.process.output().includes('serving a new certificate'));
      const ca = atob((await host.webhooks('validate'))[0].clientConfig.caBundle);
      for (const replica of host.replicas()) await handshake(replica, ca).catch(({ code }) => refused.push(code));
      return switched;
    });
  });
  const { data, metadata } = await cluster.api.json({ path: SECRET });
  expect(data['ca.crt']).not.toBe(before['ca.crt']);
  expect(metadata.annotations).not.toHaveProperty(['kubevet.dev/rotate']);
  expect(atob((await host.webhooks('validate'))[0].clientConfig.caBundle)).toBe(
    atob(data['ca.crt']) + atob(before['ca.crt']),
  );
  for (const replica of host.replicas()) {
    await handshake(replica, atob(data['ca.crt']));
    await host.routeTo(replica);
    expect(await write(cluster, agent('rotated'))).toBe('denied');
  }
  await host.routeTo(undefined);
  expect(refused).toEqual([]);
});

test('no write fails across a policy reload, and a broken policy keeps the last good set', async () => {
  const replicas = host.replicas();
  const all = (holds) => until('both replicas', async () => (await Promise.all(replicas.map(holds))).every(Boolean));
  const loads = (replica) => replica.process.output().split('policies loaded').length;
  const before = replicas.map(loads);
  const stricter = { ...VALUES, ...widgetsNeed('owner', 'size') };
  await underSteadyWrites(async () => {
    await host.release('upgrade', stricter);
    await all((replica, position) => loads(replica) > before[position]);
    await host.release('upgrade', { ...VALUES, policies: { 'Widget.yaml': 'x-kubevet: { group: example.com }' } });
    await all((replica) => replica.metric('kubevet_policy_load_failed'));
  });
  expect(await write(cluster, widget('small', { owner: 'me' }))).toBe('denied');
  expect(replicas[0].process.output()).toMatch(/"level":"error".*kubevet-policies\/Widget\.yaml: x-kubevet\.kind/);
  expect(host.replicas()).toEqual(replicas);
  await host.release('upgrade', stricter);
});

test('the inventory is right again after an etcd compaction', () =>
  expectInventoryAfter((change) =>
    whileCutOff(async () => {
      await change();
      const { metadata } = await cluster.api.json({ path: '/api/v1/namespaces' });
      await succeeds(
        run(binary('etcdctl'), [`--endpoints=${cluster.etcdUrl}`, 'compact', '--physical', metadata.resourceVersion]),
      );
    }),
  ));

test('after the leader is killed, another leads and the inventory is right', async () => {
  const leader = await host.leader();
  await expectInventoryAfter(async (change) => {
    await leader.process.stop('SIGKILL');
    await change();
    await succeeds(cluster.kubectl(['-n', 'kubevet', 'delete', 'pod', leader.name]));
    await succeeds(
      cluster.kubectl([
        'patch',
        'validatingwebhookconfiguration/kubevet-validate',
        '--type=merge',
        '-p={"webhooks":null}',
      ]),
    );
    await until('the new leader to register', async () => (await host.webhooks('validate')).length > 0);
    await host.enforcing();
  });
});

test('the inventory is right again after an API server restart', () =>
  expectInventoryAfter(async (change) => {
    await cluster.stopApiServer();
    for (const replica of host.replicas()) {
      for (const path of ['/readyz', '/metrics']) expect((await replica.get(path)).status).toBe(200);
    }
    await whileCutOff(async () => {
      await cluster.startApiServer();
      await until('custom resources to be served', () => cluster.api.json({ path: collectionOf(instance('any')) }));
      await change();
    });
  }));

test('with every replica down, kube-system and kubevet’s namespace still take writes', async () => {
  await host.kubelet.stop();
  expect(await write(cluster, widget('down', {}))).toContain('failed calling webhook "validate.kubevet.dev"');
  for (const namespace of ['kube-system', 'kube-node-lease', 'kubevet']) {
    await succeeds(cluster.apply([widget('down', {}, namespace), largeDeployment('down', namespace)]));
    await succeeds(cluster.apply(largeDeployment('down', namespace), '--server-side'));
  }
  // So does every other namespace, for a write that no policy concerns or that would only have been stripped.
  await succeeds(cluster.kubectl(['create', 'configmap', 'plain', '--from-literal=a=b']));
  await succeeds(cluster.kubectl(['create', 'service', 'clusterip', 'plain', '--tcp=80']));
  await succeeds(cluster.apply(largeDeployment('down'), '--dry-run=server'));
  await succeeds(cluster.apply(largeDeployment('down')));
});
