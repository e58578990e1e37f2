import type { Finding } from '../model/finding.ts';
import { printable, truncate } from '../model/text.ts';

// Past 4,096 characters in all, the API server cuts each warning to 256 and drops the later ones.
const MAX_EACH = 256;
const MAX_TOTAL = 4096;
const ROOM_FOR_SUMMARY = 80;

/** Warnings that reach the client whole: printable, short enough, and in the order given. */
export function toWarnings(findings: readonly Finding[]): string[] {
  const warnings: string[] = [];
  let total = 0;
  for (const [position, finding] of findings.entries()) {
    const lines = linesOf(finding);
    for (const line of lines) total += line.length;
    if (total > MAX_TOTAL - ROOM_FOR_SUMMARY) {
      return [...warnings, `${findings.length - position} more warnings did not fit. "kubevet check" shows them all.`];
    }
    warnings.push(...lines);
  }
  return warnings;
}

function linesOf(finding: Finding): string[] {
  const [message, fix, rule] = [printable(finding.message), printable(finding.fix), ` [${finding.rule}]`];
  if (message.length + 1 + fix.length + rule.length <= MAX_EACH) return [`${message} ${fix}${rule}`];
  const cut = message.length > MAX_EACH ? message.lastIndexOf('. ', MAX_EACH - 1) + 1 : 0;
  const sentences = cut > 0 ? [message.slice(0, cut), message.slice(cut + 1)] : [message];
  return [...sentences.map((text) => truncate(text, MAX_EACH)), truncate(fix, MAX_EACH - rule.length) + rule];
}
