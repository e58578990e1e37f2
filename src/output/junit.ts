import { printable } from '../model/text.ts';
import { fails, type Report } from './report.ts';
import { placeOf, remarkOf, sentencesOf, subjectOf, summaryOf } from './wording.ts';

/** One test case for each finding and each error. A warning passes and keeps its text as output. */
export function formatJunit(report: Report): string {
  const { findings, errors = [], notes = [] } = report;
  const cases = [
    ...findings.map((finding) => {
      const { rule, path, message, file } = finding;
      const detail = escaped([placeOf(finding), sentencesOf(finding)].filter(Boolean).join(': '));
      const outcome = fails(finding, report)
        ? element('failure', { type: rule, message }, detail)
        : element('system-out', {}, detail);
      return element('testcase', { classname: subjectOf(finding), name: `${rule} ${path}`.trim(), file }, outcome);
    }),
    ...errors.map((error) => {
      const outcome = element('error', { message: error.message }, escaped(remarkOf(error)));
      return element('testcase', { classname: placeOf(error), name: 'can be read', file: error.file }, outcome);
    }),
  ];
  // CI systems fail a report that has no test case.
  if (cases.length === 0) cases.push(element('testcase', { classname: 'kubevet', name: 'no findings' }, ''));
  const failures = findings.filter((finding) => fails(finding, report)).length;
  const totals = { name: 'kubevet', tests: cases.length, failures, errors: errors.length };
  const remarks = [...notes.map(remarkOf), summaryOf(report)];
  const children = [...cases, element('system-out', {}, remarks.map(escaped).join('\n'))];
  const suite = element('testsuite', totals, `\n${children.map((child) => `    ${child}\n`).join('')}  `);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n  ${suite}\n`)}\n`;
}

function element(name: string, attributes: Record<string, string | number | undefined>, markup: string): string {
  const written = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${written.map(([key, value]) => ` ${key}="${escaped(`${value}`)}"`).join('')}>${markup}</${name}>`;
}

/** XML cannot hold U+FFFE or U+FFFF even as a reference. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
