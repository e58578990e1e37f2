import { type Command, Option } from 'commander';
import { printable } from '../model/text.ts';
import { FORMATS, type Format, formatReport } from '../output/format-report.ts';
import { exitCodeOf, type Report } from '../output/report.ts';
import { remarkOf } from '../output/wording.ts';

export interface OutputFlags {
  output: Format;
  warningsAsErrors?: boolean;
}

export function addOutputOptions(command: Command): Command {
  return command
    .addOption(new Option('-o, --output <format>', 'the output format').choices(FORMATS).default('text'))
    .option('--warnings-as-errors', 'exit with 1 for a warning too');
}

/** On for a terminal. NO_COLOR and FORCE_COLOR overrule that. */
export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return !NO_COLOR && TERM !== 'dumb' && process.stdout.isTTY === true;
}

/** Prints a report, and returns the exit code. */
export function printReport(found: Report, { output, warningsAsErrors }: OutputFlags): number {
  const report = { ...found, warningsAsErrors };
  process.stdout.write(formatReport(report, output, wantsColour()));
  // These formats go to a file or a program, where nobody would see why the run failed.
  if (output !== 'text' && output !== 'github') {
    for (const error of report.errors ?? []) process.stderr.write(`kubevet: ${printable(remarkOf(error))}\n`);
  }
  return exitCodeOf(report);
}
