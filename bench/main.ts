import { parseArgs } from 'node:util';
import { messageOf } from '../src/model/text.ts';
import { updatePage } from './report/page.ts';
import { markdownTable } from './report/table.ts';
import { assertEquipped } from './rig/programs.ts';
import { inWorkspace } from './rig/workspace.ts';
import { burst } from './sections/burst.ts';
import { check } from './sections/check.ts';
import { cluster } from './sections/cluster.ts';
import { library } from './sections/library.ts';
import { limits } from './sections/limits.ts';
import { paths } from './sections/paths.ts';
import { peers } from './sections/peers.ts';
import { scale } from './sections/scale.ts';
import { soak } from './sections/soak.ts';
import { startup } from './sections/startup.ts';
import { writes } from './sections/writes.ts';

const SECTIONS = { peers, scale, paths, burst, limits, check, startup, library, writes, cluster, soak };
const OPTIONS = {
  rounds: { type: 'string', default: '5' },
  seconds: { type: 'string', default: '3' },
  'soak-minutes': { type: 'string', default: '10' },
  write: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;
const USAGE = `Usage: npm run bench -- [section...] [--rounds 5] [--seconds 3] [--soak-minutes 10] [--write]
Sections (default: all): ${Object.keys(SECTIONS).join(', ')}
--write puts the figures and the chart into docs/.`;

function wholeNumber(values, name) {
  if (/^[1-9]\d*$/.test(values[name])) return Number(values[name]);
  throw new Error(`--${name} must be a whole number above 0`);
}

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown) throw new Error(`there is no section named ${unknown}\n${USAGE}`);
  const [rounds, seconds, soakMinutes] = ['rounds', 'seconds', 'soak-minutes'].map((name) => wholeNumber(values, name));
  assertEquipped();
  for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
    console.log(`\n## ${name}\n`);
    try {
      const rows = await inWorkspace((workspace) => SECTIONS[name](workspace, { rounds, seconds, soakMinutes }));
      console.log(markdownTable(rows));
      if (values.write) updatePage(name, rows);
    } catch (error) {
      fail(error);
    }
  }
}

function fail(error) {
  console.error(`bench: ${messageOf(error)}`);
  process.exitCode = 1;
}

// Exiting, unlike dying of the signal, stops the servers that were started.
process.once('SIGTERM', () => process.exit(1));
main().catch(fail);
