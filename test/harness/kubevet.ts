import { mkdtempSync, readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { freePort, run, start, until } from './processes.ts';

export const BIN = fileURLToPath(new URL('../../dist/bin/kubevet.js', import.meta.url));

/** Runs the built CLI to its end. */
export function kubevet(args, options = {}) {
  return run(process.execPath, [BIN, ...args], options);
}

export function httpsGet(url, options) {
  return new Promise((resolve, reject) => {
    get(url, { agent: false, ...options }, async (response) => {
      resolve({ status: response.statusCode, body: await text(response) });
    }).on('error', reject);
  });
}

/** `kubevet serve --register` beside a test cluster. It resolves once the API server sends it writes. */
export async function startKubevet(cluster, { args = [], kubeconfig = cluster.kubeconfig } = {}) {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const tlsDir = mkdtempSync(join(cluster.dir, 'tls-'));
  const flags = ['--kubeconfig', kubeconfig, '--register', '--url', url, '--port', `${port}`, '--tls-dir', tlsDir];
  const server = start(process.execPath, [BIN, 'serve', ...flags, ...args]);
  const fetchPath = (path) => httpsGet(url + path, { ca: readFileSync(join(tlsDir, 'ca.crt')) });
  await until('kubevet to register', async () => {
    return (await fetchPath('/readyz')).status === 200 && server.output().includes('webhooks registered');
  }).catch((error) => {
    throw new Error(`${error.message}\n${server.output().slice(-2000)}`);
  });
  // The API server reloads its webhook configurations from a watch, and offers no way to wait for that.
  await sleep(1000);
  return { ...server, url, tlsDir, metrics: async () => (await fetchPath('/metrics')).body };
}

export function unregister({ kubectl }) {
  return kubectl(['delete', 'validatingwebhookconfigurations,mutatingwebhookconfigurations', '--all']);
}
