import { printable, truncate } from '../model/text.ts';

const CLEAR_LINE = '\r\u001b[K';
const LOG_INTERVAL_MS = 2_000;

type Stream = Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'columns'>;

/** One line that rewrites itself on a terminal. A log gets a line every few seconds, so a quick run leaves none. */
export class ProgressLine {
  readonly #stream: Stream;
  #loggedAt = Date.now();

  constructor(stream: Stream) {
    this.#stream = stream;
  }

  show(text: string): void {
    const { isTTY, columns } = this.#stream;
    if (isTTY) this.#stream.write(CLEAR_LINE + truncate(printable(text), (columns || 80) - 1));
    else if (Date.now() - this.#loggedAt >= LOG_INTERVAL_MS) {
      this.#loggedAt = Date.now();
      this.#stream.write(`${printable(text)}\n`);
    }
  }

  end(): void {
    if (this.#stream.isTTY) this.#stream.write(CLEAR_LINE);
  }
}
