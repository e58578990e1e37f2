import { randomInt } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, httpsGet } from './kubevet.ts';
import { start } from './processes.ts';

const DOCKERFILE = readFileSync(new URL('../../Dockerfile', import.meta.url), 'utf8');
const IMAGE_ENV = { NODE_OPTIONS: /^ENV NODE_OPTIONS="(.*)"$/m.exec(DOCKERFILE)?.[1] ?? '' };
const NODE_FLAGS = JSON.parse(/^ENTRYPOINT (.*)$/m.exec(DOCKERFILE)[1]).slice(1, -1);

/** A pod's container as a process: the built CLI with the pod's arguments, volumes and service-account token. */
export async function preparePod(cluster, { metadata, spec }, { apiServer }) {
  const [container] = spec.containers;
  const ip = `127.129.${randomInt(256)}.${randomInt(1, 255)}`;
  const root = join(cluster.dir, metadata.name);
  const base = `/api/v1/namespaces/${metadata.namespace}`;
  const tokenPath = `${base}/serviceaccounts/${spec.serviceAccountName}/token`;
  const { token } = (await cluster.api.json({ method: 'POST', path: tokenPath, body: { spec: {} } })).status;
  const fields = { 'status.podIP': ip, 'metadata.namespace': metadata.namespace };
  const fieldFor = (name) => fields[container.env.find((each) => each.name === name).valueFrom.fieldRef.fieldPath];
  const mounts = container.volumeMounts ?? [];
  const args = container.args
    .map((arg) => arg.replace(/\$\((\w+)\)/g, (_, name) => fieldFor(name)))
    .map((arg) => (mounts.some(({ mountPath }) => arg.includes(mountPath)) ? arg.replace('=', `=${root}`) : arg));
  // A pod finds its token under /var/run/secrets. A test cannot write there, so the token comes in a kubeconfig.
  args.push(`--kubeconfig=${cluster.kubeconfigFor(token, { server: apiServer })}`);
  const portNamed = (name) => container.ports.find((port) => port.name === name).containerPort;

  const pod = {
    name: metadata.name,
    ip,
    portNamed,
    process: undefined,
    exitCode: undefined,
    get: (path, { port = 'https', ...options } = {}) =>
      httpsGet(`https://${ip}:${portNamed(port)}${path}`, {
        rejectUnauthorized: false,
        signal: AbortSignal.timeout(15_000),
        ...options,
      }),
    async metric(series) {
      const lines = (await pod.get('/metrics')).body.split('\n');
      return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length) ?? 0);
    },
    async mount() {
      for (const { name, mountPath } of mounts) {
        const { secret, configMap } = spec.volumes.find((volume) => volume.name === name);
        const path = secret ? `${base}/secrets/${secret.secretName}` : `${base}/configmaps/${configMap.name}`;
        mkdirSync(join(root, mountPath), { recursive: true });
        for (const [key, value] of Object.entries((await cluster.api.json({ path })).data)) {
          writeFileSync(join(root, mountPath, key), value, secret ? 'base64' : 'utf8');
        }
      }
    },
    start() {
      pod.process = start(process.execPath, [...NODE_FLAGS, BIN, ...args], { env: IMAGE_ENV });
      // Signal 0 does nothing, so this only waits for the exit.
      pod.process.stop(0).then((code) => {
        pod.exitCode = code ?? 137;
      });
    },
    async passesReadiness() {
      const { path, port } = container.readinessProbe?.httpGet ?? {};
      return Boolean(path) && (await pod.get(path, { port }).catch(() => ({}))).status === 200;
    },
  };
  await pod.mount();
  return pod;
}
