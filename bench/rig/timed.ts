import { run } from '../../test/harness/processes.ts';
import { pinned, SERVER_CORE } from './programs.ts';

/** Runs a command to its end on the server's core. Throws unless it ends with one of `codes`. */
export async function timed(command, codes = [0]) {
  const [program, ...args] = pinned(SERVER_CORE, ['time', '--format=%M', ...command]);
  const startedAt = performance.now();
  const { code, stdout, stderr } = await run(program, args);
  const seconds = (performance.now() - startedAt) / 1000;
  if (!codes.includes(code)) throw new Error(`${command.join(' ')} ended with ${code}:\n${stderr.slice(-2000)}`);
  return { stdout, figures: { seconds, peakMiB: Number(stderr.trim().split('\n').at(-1)) / 1024 } };
}
