import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { fromCondaForge } from '../../test/harness/binaries.ts';
import { BIN } from '../../test/harness/kubevet.ts';

export const SERVER_CORE = '0';
export const CLIENT_CORE = '1';

const PACKAGE_OF = { wrk: 'wrk', taskset: 'util-linux', time: 'time' };

/** The programs from conda-forge are fetched on first use, or say what they need. */
export function assertEquipped() {
  if (process.platform !== 'linux' || availableParallelism() < 2) {
    throw new Error('it needs Linux and two cores: one for the program measured, and one for its client');
  }
  const missing = Object.keys(PACKAGE_OF).filter((program) => spawnSync(program, ['--version']).error);
  if (missing.length > 0) {
    const packages = missing.map((program) => PACKAGE_OF[program]).join(' ');
    throw new Error(`not on PATH: ${missing.join(', ')}. On Debian or Ubuntu: sudo apt-get install ${packages}`);
  }
}

export const benchFile = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

export const pinned = (core, command) => ['taskset', '-c', core, ...command];

/** The major version that the image runs. */
export const imageNode = () => fromCondaForge('node');

/** The image's Node, and the one that runs the benchmark where that is another, by name. */
export const nodes = () => ({
  'Node 24': imageNode(),
  [`Node ${Number.parseInt(process.versions.node, 10)}`]: process.execPath,
});

/** Node with the image's flags. */
export function nodeCommand(node = imageNode()) {
  const dockerfile = readFileSync(benchFile('../Dockerfile'), 'utf8');
  const [, options] = /^ENV NODE_OPTIONS="(.*)"$/m.exec(dockerfile);
  const flags = JSON.parse(/^ENTRYPOINT (.*)$/m.exec(dockerfile)[1]).slice(1, -1);
  return ['env', `NODE_OPTIONS=${options}`, node, ...flags];
}

export const kubevetCommand = (args, node = undefined, flags = []) => [...nodeCommand(node), ...flags, BIN, ...args];
