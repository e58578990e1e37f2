import type { Finding } from '../model/finding.ts';
import type { Note, Report } from './report.ts';

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `Service shop/web`. */
export function subjectOf({ kind, namespace, name }: Pick<Finding, 'kind' | 'namespace' | 'name'>): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** `file:line`, or as much of it as is known. */
export function placeOf({ file, line }: { file?: string; line?: number }): string {
  return [file, line].filter((part) => part !== undefined).join(':');
}

/** `file:line: message`, or the message alone. */
export function remarkOf(note: Note): string {
  return note.file === undefined ? note.message : `${placeOf(note)}: ${note.message}`;
}

/** A finding in whole sentences, for formats that have one text for it. */
export function sentencesOf(finding: Finding): string {
  return `${subjectOf(finding)}: ${finding.message} ${finding.fix}`;
}

export function summaryOf({ findings, objects, errors = [], skipped = 0 }: Report): string {
  const denials = findings.filter(({ severity }) => severity === 'deny').length;
  const tally = [counted(denials, 'denial'), counted(findings.length - denials, 'warning')];
  if (errors.length > 0) tally.push(counted(errors.length, 'error'));
  const outcome = findings.length + errors.length > 0 ? tally.join(', ') : 'no findings';
  const rest = skipped > 0 ? ` Skipped ${counted(skipped, 'file')} with no manifest.` : '';
  return `Checked ${counted(objects, 'object')}: ${outcome}.${rest}`;
}
