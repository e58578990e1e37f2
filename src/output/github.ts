import { printable } from '../model/text.ts';
import { fails, type Note, type Report } from './report.ts';
import { sentencesOf, summaryOf } from './wording.ts';

/** GitHub Actions workflow commands, which show as annotations on a pull request. */
export function formatGithub(report: Report): string {
  const lines = [
    ...report.findings.map((finding) =>
      annotation(fails(finding, report) ? 'error' : 'warning', finding.rule, {
        ...finding,
        message: sentencesOf(finding),
      }),
    ),
    ...(report.notes ?? []).map((note) => annotation('notice', 'kubevet', note)),
    ...(report.errors ?? []).map((error) => annotation('error', 'kubevet', error)),
    summaryOf(report),
  ];
  return `${lines.join('\n')}\n`;
}

function annotation(level: string, title: string, { file, line, message }: Note): string {
  const properties = Object.entries({ file: file?.replace(/^\.\//, ''), line, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(`${value}`).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(',')}::${escaped(message)}`;
}

function escaped(text: string): string {
  return printable(text).replaceAll('%', '%25');
}
