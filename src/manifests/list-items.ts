import { Passage } from './passage.ts';
import { breaksIn } from './text-fault.ts';

export interface CutList {
  /** The document with blank lines where its items were. */
  shell: Passage;
  items: Passage[];
}

const FIRST_ITEM = /(?<=^items: *\n)( *)- /m;

/** A List as kubectl prints it, cut into items that parse on their own, so that memory follows the item and not the List. */
export function cutList({ text, firstLine }: Passage): CutList | undefined {
  const first = FIRST_ITEM.exec(text);
  if (!first) return undefined;
  const dash = first[0];
  const outdented = new RegExp(`\\n(?= {0,${dash.length - 1}}[^ \\n#])`, 'g');
  const items: Passage[] = [];
  const firstItemLine = firstLine + breaksIn(text, 0, first.index);
  let [start, line] = [first.index, firstItemLine];
  outdented.lastIndex = start;
  while (text.startsWith(dash, start)) {
    const end = (outdented.exec(text)?.index ?? text.length) + 1;
    items.push(new Passage(' '.repeat(dash.length) + text.slice(start + dash.length, end), line));
    line += breaksIn(text, start, end);
    start = end;
  }
  const shell = text.slice(0, first.index) + '\n'.repeat(line - firstItemLine) + text.slice(start);
  return { shell: new Passage(shell, firstLine), items };
}
