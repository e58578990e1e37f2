/** Three significant digits, which is more than the machine repeats. Text is shown as it is. */
export const figure = (value) =>
  typeof value === 'number' ? value.toLocaleString('en', { maximumSignificantDigits: 3 }) : (value ?? '');

/** Rows are objects keyed by their column headings. */
export function markdownTable(rows) {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const alignments = headings.map((heading) => (rows.some((row) => typeof row[heading] === 'number') ? '--:' : '---'));
  const cells = rows.map((row) => headings.map((heading) => figure(row[heading])));
  return [headings, alignments, ...cells].map((line) => `| ${line.join(' | ')} |`).join('\n');
}
