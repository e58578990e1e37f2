// Serves the example objects on loopback. Further arguments go to `kubevet serve`: `npm start -- --port 9443`.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const TLS_DIR = '.cache/start-tls';

function invitation(port: number): string {
  return `
kubevet is serving examples/objects, and touches no cluster. From this folder, in another terminal, see a denial:

  curl --cacert ${TLS_DIR}/ca.crt -H content-type:application/json -d @examples/review.json https://127.0.0.1:${port}/validate

Stop it with Ctrl-C.
`;
}

const flags = ['--objects', 'examples/objects', '--tls-dir', TLS_DIR, ...process.argv.slice(2)];
const server = spawn(process.execPath, ['dist/bin/kubevet.js', 'serve', ...flags], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => server.kill(signal));
server.on('exit', (code) => {
  process.exitCode = code ?? 0;
});

for await (const line of createInterface({ input: server.stdout })) {
  console.log(line.includes('"msg":"listening"') ? invitation(JSON.parse(line).port) : line);
}
