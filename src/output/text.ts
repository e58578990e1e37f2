import { excerpt } from '../model/text.ts';
import { type Paint, painter } from './paint.ts';
import { exitCodeOf, type Note, type Report, type ShownFinding } from './report.ts';
import { placeOf, remarkOf, subjectOf, summaryOf } from './wording.ts';

const MAX_SOURCE_WIDTH = 160;

export function formatText(report: Report, colour: boolean): string {
  const paint = painter(colour);
  const remark = (label: string, note: Note): string => `${label} ${paint(remarkOf(note))}\n`;
  const blocks = [
    ...report.findings.map((finding) => describe(finding, paint)),
    (report.notes ?? []).map((note) => remark(paint('note', 'bold', 'cyan'), note)).join(''),
    (report.errors ?? []).map((error) => remark(paint('error', 'bold', 'red'), error)).join(''),
    `${paint(summaryOf(report), 'bold', exitCodeOf(report) === 0 ? 'green' : 'red')}\n`,
  ];
  return blocks.filter(Boolean).join('\n');
}

function describe(finding: ShownFinding, paint: Paint): string {
  const { severity, rule, file, line, source, message, fix } = finding;
  const tone = severity === 'deny' ? 'red' : 'yellow';
  const lines = [`${paint(severity, 'bold', tone)} ${paint(subjectOf(finding), 'bold')} ${paint(`[${rule}]`, 'dim')}`];
  if (file !== undefined) lines.push(`at ${paint(placeOf(finding), 'cyan')}`);
  if (source !== undefined)
    lines.push(`${paint(`${line} |`, 'dim')} ${paint(excerpt(source, MAX_SOURCE_WIDTH), tone)}`);
  // A line never starts with a user's text, which a CI runner could take for a command.
  lines.push(`${paint('why:', 'bold')} ${paint(message)}`, `${paint('fix:', 'bold')} ${paint(fix)}`);
  return `${lines.join('\n  ')}\n`;
}
