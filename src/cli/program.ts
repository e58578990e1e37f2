import { Command, CommanderError } from 'commander';
import { InputError } from '../model/input-error.ts';
import { printable } from '../model/text.ts';
import { packageVersion } from '../policy/package-version.ts';

const COULD_NOT_RUN = 2;
const EXAMPLES = `
Examples:
  kubevet check manifests/
  kubevet help check`;

/** A command's file exports this. It adds the flags, the example and the action, which reports through `exit`. */
export type DefineCommand = (command: Command, exit: (code: number) => void) => void;

// Only the command that runs is loaded, so `check` does not pay for the server or the cluster client.
const COMMANDS: Record<string, { summary: string; load: () => Promise<{ define: DefineCommand }> }> = {
  serve: { summary: 'run the admission webhook', load: () => import('./serve.ts') },
  check: { summary: 'review files as one bundle', load: () => import('./check.ts') },
  restore: { summary: 'give stripped objects their field ownership back', load: () => import('./restore.ts') },
  audit: { summary: 'review what a cluster stores', load: () => import('./audit.ts') },
  explain: { summary: 'show what an object selects, and what selects it', load: () => import('./explain.ts') },
  test: { summary: 'run policy test cases', load: () => import('./test.ts') },
};

export async function run(argv: readonly string[]): Promise<number> {
  let exitCode = 0;
  const program = new Command('kubevet')
    .description('Catches objects that Kubernetes accepts and that then silently do nothing, or far too much.')
    .version(packageVersion())
    .addHelpText('after', EXAMPLES)
    .enablePositionalOptions()
    .exitOverride();
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== (argv[0] === 'help' ? argv[1] : argv[0])) continue;
    (await load()).define(command, (code) => {
      exitCode = code;
    });
  }
  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    const report = error instanceof InputError ? error.message : `${(error as Error).stack}`;
    process.stderr.write(`kubevet: ${report.split('\n').map(printable).join('\n')}\n`);
    return COULD_NOT_RUN;
  }
}
