import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a program to its end. A non-zero exit code is a result, not an error. */
export async function run(program, args, { input = '', ...options } = {}) {
  const child = spawn(program, args, options);
  const result = { code: 0, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      result[name] += chunk;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  [result.code] = await once(child, 'close');
  return result;
}

/** Starts a long-running program, keeping the tail of its output. It dies with this process at the latest. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (chunk) => {
      output += chunk;
      if (output.length > 2e6) output = output.slice(-1e6);
    });
  }
  const kill = () => child.kill('SIGKILL');
  process.setMaxListeners(0).once('exit', kill);
  closed.then(() => process.off('exit', kill));
  return {
    pid: child.pid,
    output: () => output,
    running: () => child.exitCode === null && child.signalCode === null,
    signal: (signal) => child.kill(signal),
    async stop(signal = 'SIGKILL') {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Polls until `probe` returns something truthy, and returns that. An error counts as "not yet". */
export async function until(what, probe, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  let lastError = '';
  while (Date.now() < deadline) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      lastError = `: ${error.message}`;
    }
    await sleep(100);
  }
  throw new Error(`timed out waiting for ${what}${lastError}`);
}
