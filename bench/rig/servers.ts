import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { issueIntoFolder } from '../../src/certs/folder-source.ts';
import { binary } from '../../test/harness/binaries.ts';
import { httpsGet } from '../../test/harness/kubevet.ts';
import { freePort, start, until } from '../../test/harness/processes.ts';
import { benchFile, kubevetCommand, nodeCommand, pinned, SERVER_CORE } from './programs.ts';

const START_TIMEOUT_MS = 300_000;

/** Every server gets the same certificate, and the same core unless `pin` is false. */
async function startServer(workspace, commandFor, { readyPath = '/readyz', pin = true } = {}) {
  const tlsDir = join(workspace.dir, 'tls');
  await issueIntoFolder(tlsDir, ['127.0.0.1']);
  const [cert, key, caFile] = ['tls.crt', 'tls.key', 'ca.crt'].map((name) => join(tlsDir, name));
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const command = commandFor({ port: `${port}`, url, tlsDir, cert, key });
  const [program, ...args] = pin ? pinned(SERVER_CORE, command) : command;
  const server = workspace.own(start(program, args));
  const ca = readFileSync(caFile);
  const get = (path) => httpsGet(url + path, { ca });
  await until(url, async () => !server.running() || (await get(readyPath)).status === 200, START_TIMEOUT_MS);
  if (!server.running()) throw new Error(`${command.join(' ')} ended:\n${server.output()}`);
  return { ...server, url, ca, get, urlFor: (stage) => `${url}/${stage}?timeout=5s` };
}

export function startKubevet(workspace, argsFor, { node, flags, pin } = {}) {
  const serve = ({ port, tlsDir, url }) => ['serve', '--port', port, '--tls-dir', tlsDir, ...argsFor(url)];
  return startServer(workspace, (place) => kubevetCommand(serve(place), node, flags), { pin });
}

export function startKubevetWith(workspace, objects, options = {}) {
  const file = workspace.write('objects.json', objects.map((object) => JSON.stringify(object)).join('\n'));
  return startKubevet(workspace, () => ['--objects', file], options);
}

/** With request logs off and the store tuned for reads. */
export async function startOpa(workspace, rule, data) {
  const files = ['admission.rego', rule].map((name) => benchFile(`peers/${name}`));
  const flags = ['--server', '--skip-version-check', '--log-level=error', '--optimize-store-for-read-speed'];
  const dataFile = workspace.write('data.json', JSON.stringify(data));
  const command = ({ port, cert, key }) => [
    ...[binary('opa'), 'run', ...flags, `--addr=127.0.0.1:${port}`],
    ...[`--tls-cert-file=${cert}`, `--tls-private-key-file=${key}`, ...files, dataFile],
  ];
  const server = await startServer(workspace, command, { readyPath: '/health' });
  return { ...server, urlFor: () => `${server.url}/` };
}

export function startIdleWebhook(workspace, options = {}) {
  const command = ({ port, cert, key }) => [...nodeCommand(), benchFile('peers/idle-webhook.mjs'), port, cert, key];
  return startServer(workspace, command, options);
}
