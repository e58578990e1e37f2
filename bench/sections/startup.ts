import { BIN } from '../../test/harness/kubevet.ts';
import { bundle, toYaml } from '../inputs/estate.ts';
import { nodes } from '../rig/programs.ts';
import { interleaved } from '../rig/rounds.ts';
import { timed } from '../rig/timed.ts';

/** `check` on one small file, beside a Node that does nothing. */
export async function startup(workspace, { rounds }) {
  const files = [3, 30].map((count) => workspace.write('small.yaml', toYaml(bundle(count))));
  const rows = [];
  for (const [name, node] of Object.entries(nodes())) {
    const commands = [[node, '-e', '0'], ...files.map((file) => [node, BIN, 'check', file])];
    const measure = async (command) => ({ ms: (await timed(command, [0, 1])).figures.seconds * 1000 });
    const [bare, small, tenfold] = await interleaved(commands, rounds * 3, measure);
    rows.push({
      Runtime: name,
      'Bare `node`, ms': bare.ms,
      '3 objects, ms more': small.ms - bare.ms,
      '30 objects, ms more': tenfold.ms - bare.ms,
    });
  }
  return rows;
}
