import { isDeepStrictEqual } from 'node:util';
import { binary } from '../../test/harness/binaries.ts';
import { BIN } from '../../test/harness/kubevet.ts';
import { bundle, toYaml } from '../inputs/estate.ts';
import { benchFile, nodes } from '../rig/programs.ts';
import { interleaved } from '../rig/rounds.ts';
import { timed } from '../rig/timed.ts';

const kubevet = (name, node) => ({
  name: `kubevet, ${name}`,
  command: (file) => [node, BIN, 'check', '-o', 'json', file],
  faults: ({ findings }) => findings.map(({ severity, name }) => `${severity} ${name}`),
});

const conftest = () => ({
  name: 'conftest',
  command: (file) => [
    binary('conftest'),
    'test',
    '--combine',
    '-o',
    'json',
    '-p',
    benchFile('peers/conftest.rego'),
    file,
  ],
  faults: ([{ failures, warnings }]) => [
    ...failures.map(({ msg }) => `deny ${msg}`),
    ...warnings.map(({ msg }) => `warn ${msg}`),
  ],
});

/** `check` beside conftest on one YAML file. Both run as installed, with no heap flags. */
export async function check(workspace, { rounds }) {
  const ours = Object.entries(nodes()).map(([name, node]) => kubevet(name, node));
  const rows = [];
  for (const count of [1_000, 10_000, 100_000]) {
    const file = workspace.write('bundle.yaml', toYaml(bundle(count)));
    // conftest takes minutes on the largest file.
    const withPeer = count <= 10_000;
    const entrants = withPeer ? [...ours, conftest()] : ours;
    let expected;
    const figures = await interleaved(entrants, withPeer ? rounds : Math.min(rounds, 2), async (entrant) => {
      const { stdout, figures } = await timed(entrant.command(file), [1]);
      const faults = entrant.faults(JSON.parse(stdout)).sort();
      expected ??= faults;
      if (!isDeepStrictEqual(faults, expected)) throw new Error(`${entrant.name} found other faults`);
      return figures;
    });
    const peer = withPeer ? figures.at(-1) : undefined;
    rows.push(
      ...figures.map(({ seconds, peakMiB }, position) => ({
        Objects: count,
        Program: entrants[position].name,
        Seconds: seconds,
        'Time to conftest': peer && seconds / peer.seconds,
        'Peak RSS, MiB': peakMiB,
        'RSS to conftest': peer && peakMiB / peer.peakMiB,
      })),
    );
  }
  return rows;
}
