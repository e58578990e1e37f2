import { printable } from '../model/text.ts';

/** JSON that is safe on a terminal too. JSON.stringify leaves C1 controls and the marks that reorder text as they are. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable)}\n`;
}
