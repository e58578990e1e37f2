/** Why a text cannot be read, and the line (from 1) where that shows. */
export class TextFault extends Error {
  override readonly name: string = 'TextFault';
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** The number of line breaks in part of a text. */
export function breaksIn(text: string, start: number, end: number): number {
  const part = text.slice(start, end);
  let breaks = 0;
  for (let at = part.indexOf('\n'); at >= 0; at = part.indexOf('\n', at + 1)) breaks++;
  return breaks;
}
