const BITS_EACH = 16;

/**
 * Says cheaply that a value is not among many. The search for a typo tries hundreds of spellings, and each lookup in a
 * large Map misses the processor's cache several times. This bit set fits in it.
 */
export class ValueFilter {
  readonly #bits: Int32Array;
  #room: number;

  /** It takes as many values again before it is full. */
  constructor(values: Iterable<string>, count: number) {
    this.#bits = new Int32Array(Math.ceil((2 * count * BITS_EACH) / 32));
    this.#room = 2 * count;
    for (const value of values) this.add(value);
  }

  /** False once it is full and should be made afresh, which also sheds the values that have gone. */
  add(value: string): boolean {
    const hash = hashOf(value);
    const word = (hash >>> 5) % this.#bits.length;
    this.#bits[word] = (this.#bits[word] as number) | (1 << hash);
    return --this.#room > 0;
  }

  mayHave(value: string): boolean {
    const hash = hashOf(value);
    return ((this.#bits[(hash >>> 5) % this.#bits.length] as number) & (1 << hash)) !== 0;
  }
}

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
