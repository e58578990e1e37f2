import { bundle, toYaml } from '../inputs/estate.ts';
import { benchFile, imageNode } from '../rig/programs.ts';
import { interleaved } from '../rig/rounds.ts';
import { timed } from '../rig/timed.ts';

const COUNTS = [10_000, 100_000];

/** Each step of a program that imports kubevet and reviews a file. */
export async function library(workspace, { rounds }) {
  const files = COUNTS.map((count) => workspace.write('bundle.yaml', toYaml(bundle(count))));
  const measure = async (file) =>
    JSON.parse((await timed([imageNode(), benchFile('rig/library-user.mjs'), file])).stdout);
  const figures = await interleaved(files, Math.min(rounds, 3), measure);
  return figures.map(({ importing, loading, reading, first, second }, position) => ({
    Objects: COUNTS[position],
    'Start and import, ms': importing,
    'Load policies, ms': loading,
    '`readManifests`, µs each': (reading * 1000) / COUNTS[position],
    '`review` with indexing, µs each': (first * 1000) / COUNTS[position],
    '`review` again, µs each': (second * 1000) / COUNTS[position],
  }));
}
