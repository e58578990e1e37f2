import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiClient } from '../../src/cluster/api-client.ts';
import { binary } from './binaries.ts';
import { freePort, run, start, until } from './processes.ts';

function writeCredentials(dir, token) {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(join(dir, 'sa.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(join(dir, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
}

/** etcd and kube-apiserver on loopback, with no kubelet and no controllers. Every ClusterIP is a loopback address. */
export async function startCluster({ apiServerFlags = [], syncToDisk = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'kubevet-cluster-'));
  const token = randomBytes(16).toString('hex');
  writeCredentials(dir, token);
  const [port, etcdPort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const etcdUrl = `http://127.0.0.1:${etcdPort}`;
  const caFile = join(dir, 'certs', 'apiserver.crt');
  const etcd = start(binary('etcd'), [
    `--data-dir=${join(dir, 'etcd')}`,
    `--listen-client-urls=${etcdUrl}`,
    `--advertise-client-urls=${etcdUrl}`,
    `--listen-peer-urls=http://127.0.0.1:${peerPort}`,
    `--unsafe-no-fsync=${!syncToDisk}`,
  ]);
  let apiServer;

  /** Writes a kubeconfig for a bearer token, and returns its path. */
  function kubeconfigFor(bearer, { server = `https://127.0.0.1:${port}`, namespace = 'default' } = {}) {
    const file = join(dir, `kubeconfig-${randomBytes(4).toString('hex')}`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': caFile } }],
      users: [{ name: 'test', user: { token: bearer } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace } }],
    };
    writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
    return file;
  }

  const kubeconfig = kubeconfigFor(token);
  const api = new ApiClient({ kubeconfig });
  const env = { ...process.env, KUBECONFIG: kubeconfig, KUBECACHEDIR: join(dir, 'cache'), HELM_CACHE_HOME: dir };
  const kubectl = (args, input = '') => run(binary('kubectl'), args, { env, input });

  async function startApiServer() {
    apiServer = start(binary('kube-apiserver'), [
      `--etcd-servers=${etcdUrl}`,
      `--cert-dir=${join(dir, 'certs')}`,
      `--secure-port=${port}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--token-auth-file=${join(dir, 'tokens.csv')}`,
      '--authorization-mode=RBAC',
      '--service-account-issuer=https://kubernetes.default.svc',
      `--service-account-key-file=${join(dir, 'sa.key')}`,
      `--service-account-signing-key-file=${join(dir, 'sa.key')}`,
      '--service-cluster-ip-range=127.128.0.0/16',
      '--disable-admission-plugins=ServiceAccount',
      ...apiServerFlags,
    ]);
    await until('the API server', async () => {
      (await api.open({ path: '/readyz' })).resume();
      return api.json({ path: '/api/v1/namespaces/default/services/kubernetes' });
    }).catch((error) => {
      throw new Error(`${error.message}\n${apiServer.output().slice(-2000)}`);
    });
  }

  await startApiServer();
  return {
    dir,
    port,
    token,
    caFile,
    etcdUrl,
    kubeconfig,
    kubeconfigFor,
    /** An administrator's client. */
    api,
    kubectl,
    helm: (args) => run(binary('helm'), args, { env }),
    /** `kubectl apply` of YAML text, an object or a list of objects. */
    apply(manifests, ...flags) {
      const text = [manifests].flat().map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
      return kubectl(['apply', '-f', '-', ...flags], `---\n${text.join('\n---\n')}`);
    },
    startApiServer,
    stopApiServer: () => apiServer.stop(),
    async stop() {
      api.close();
      await Promise.all([apiServer.stop(), etcd.stop()]);
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
