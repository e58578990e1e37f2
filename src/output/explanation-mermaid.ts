import { type Branch, type Explanation, identify, type ObjectName } from '../explain/explanation.ts';
import { printable } from '../model/text.ts';
import { captionOf, OMISSIONS } from './explanation-text.ts';

const STYLES = ['classDef root stroke-width:3px', 'classDef problem stroke:#c62828,stroke-width:2px'];

type Direction = 'down' | 'up';

/** A flowchart in which each arrow runs from a selector's object to what it picks, and a near miss is dotted. */
export function formatExplanationMermaid(explanation: Explanation): string {
  const chart = new Chart();
  const root = chart.object(explanation);
  chart.add(root, explanation.selects, 'down');
  chart.add(root, explanation.selectedBy, 'up');
  return `${['flowchart LR', ...chart.lines, `class ${root} root`, ...STYLES].join('\n  ')}\n`;
}

class Chart {
  readonly lines: string[] = [];
  readonly #objects = new Map<string, string>();
  #boxes = 0;

  object(object: ObjectName): string {
    const id = this.#objects.get(identify(object)) ?? this.#box(`[${label(captionOf(object))}]`);
    this.#objects.set(identify(object), id);
    return id;
  }

  add(from: string, branches: readonly Branch[], direction: Direction): void {
    for (const { path, title, problems, matches, more, misses } of branches) {
      const link = (other: string, arrow: string, text: string): void => {
        const [parent, child] = direction === 'down' ? [from, other] : [other, from];
        this.lines.push(`${parent} ${arrow}|${label(text)}| ${child}`);
      };
      for (const problem of problems) link(this.#box(`(${label(problem)}):::problem`), '-.->', title);
      for (const node of matches) {
        const id = this.object(node);
        link(id, '-->', node.omitted === 'limit' ? `${path} (${OMISSIONS.limit})` : path);
        this.add(id, node.branches, direction);
      }
      if (more > 0) link(this.#box(`(${label(`and ${more} more`)})`), '-->', path);
      for (const miss of misses) link(this.object(miss), '-.->', `near miss: ${miss.fault}`);
    }
  }

  #box(shape: string): string {
    const id = `n${this.#boxes++}`;
    this.lines.push(id + shape);
    return id;
  }
}

/** Mermaid reads HTML, Markdown, maths, icons and its own directives in a label, so punctuation becomes entity codes. */
function label(text: string): string {
  return `"${printable(text).replace(/[^A-Za-z0-9 ,./=()-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
}
