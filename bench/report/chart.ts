import { figure } from './table.ts';

const [WIDTH, LABELS, LONGEST_BAR, LINE] = [720, 170, 460, 26];
const TITLE = 'Reviews a second on one core, with 10,000 instances';

/** One panel of bars for each size of review, each to its own scale. */
export function throughputChart(rows) {
  const parts = [`<text x="12" y="${LINE}" font-size="16" font-weight="600">${TITLE}</text>`];
  let y = LINE;
  for (const size of new Set(rows.map((row) => row.Review))) {
    const panel = rows.filter((row) => row.Review === size);
    const most = Math.max(...panel.map((row) => row['Reviews/s']));
    y += LINE * 1.5;
    parts.push(`<text x="12" y="${y}" font-weight="600">${size} reviews</text>`);
    for (const { Server: server, 'Reviews/s': rate } of panel) {
      y += LINE;
      const length = Math.max(1, Math.round((rate / most) * LONGEST_BAR));
      const colour = server.startsWith('kubevet') ? '#0969da' : '#8c959f';
      parts.push(
        `<text x="${LABELS - 8}" y="${y}" text-anchor="end">${server}</text>`,
        `<rect x="${LABELS}" y="${y - 14}" width="${length}" height="18" fill="${colour}"/>`,
        `<text x="${LABELS + length + 6}" y="${y}">${figure(rate)}</text>`,
      );
    }
  }
  const frame = `viewBox="0 0 ${WIDTH} ${y + LINE}" width="${WIDTH}" font-family="sans-serif" font-size="14"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${frame} fill="#1f2328" role="img">
<title>${TITLE}</title>
<rect width="100%" height="100%" fill="#fff"/>
${parts.join('\n')}
</svg>
`;
}
