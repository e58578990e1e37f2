import { InputError } from '../model/input-error.ts';
import { painter } from '../output/paint.ts';
import { counted, placeOf, remarkOf } from '../output/wording.ts';
import { readCases } from '../testing/read-cases.ts';
import { runCase } from '../testing/run-case.ts';
import { loadTestedPolicies } from '../testing/tested-policies.ts';
import { addPoliciesOption } from './engine-options.ts';
import { wantsColour } from './output-options.ts';
import type { DefineCommand } from './program.ts';

interface TestFlags {
  policies?: string[];
  name?: string;
  verbose?: boolean;
}

const HELP = `
Policies beside the cases are loaded on top of the built-in ones.
Exit codes: 0 every case passed, 1 a case failed, 2 could not run.

Examples:
  kubevet test policies/
  kubevet test policies/example.com/Widget.test.yaml --name owner`;

export const define: DefineCommand = (command, exit) => {
  addPoliciesOption(command)
    .argument('[paths...]', 'case files, or folders with *.test.yaml files (default: the --policies folders, or .)')
    .option('--name <text>', 'run only the cases whose name contains this')
    .option('-v, --verbose', 'list the cases that pass too')
    .addHelpText('after', HELP)
    .action(async (paths: string[], flags: TestFlags) => {
      exit(await test(paths.length > 0 ? paths : (flags.policies ?? ['.']), flags));
    });
};

async function test(paths: string[], { policies: folders = [], name = '', verbose }: TestFlags): Promise<number> {
  const paint = painter(wantsColour());
  const print = (line: string): boolean => process.stdout.write(`${line}\n`);
  const { cases: all, errors } = await readCases(paths);
  const cases = all.filter((found) => found.name.includes(name));
  if (cases.length + errors.length === 0) {
    throw new InputError(all.length > 0 ? `no case's name contains "${name}"` : `no *.test.yaml file in ${paths}`);
  }
  const policies = loadTestedPolicies(paths, folders);
  let failed = 0;
  for (const found of cases) {
    const problems = await runCase(found, policies);
    if (problems.length > 0) failed++;
    else if (!verbose) continue;
    const verdict = problems.length > 0 ? paint('FAIL', 'bold', 'red') : paint('pass', 'green');
    print(`${verdict} ${paint(placeOf(found), 'cyan')} ${paint(found.name)}`);
    for (const problem of problems) print(`  ${paint(problem)}`);
  }
  for (const error of errors) print(`${paint('error', 'bold', 'red')} ${paint(remarkOf(error))}`);
  print(paint(`Ran ${counted(cases.length, 'case')}: ${cases.length - failed} passed, ${failed} failed.`, 'bold'));
  if (errors.length > 0) return 2;
  return failed > 0 ? 1 : 0;
}
