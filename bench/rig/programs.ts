import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fromCondaForge } from '../../test/harness/binaries.ts';
import { BIN } from '../../test/harness/kubevet.ts';

export const SERVER_CORE = '0';
export const CLIENT_CORE = '1';

export const benchFile = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

export const pinned = (core, command) => ['taskset', '-c', core, ...command];

/** The major version that the image runs. */
export const imageNode = () => fromCondaForge('node');

/** Node with the image's flags. */
export function nodeCommand(node = imageNode()) {
  const [, flags] = /^ENV NODE_OPTIONS="(.*)"$/m.exec(readFileSync(benchFile('../Dockerfile'), 'utf8'));
  return ['env', `NODE_OPTIONS=${flags}`, node];
}

export const kubevetCommand = (args, node = undefined) => [...nodeCommand(node), BIN, ...args];
