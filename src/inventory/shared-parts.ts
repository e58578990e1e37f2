/** Equal parts come close together, since a list goes namespace by namespace. */
const MAX_REMEMBERED = 512;
const MAX_PART_LENGTH = 512;

/**
 * Copies plain JSON so that equal parts are held once: a namespace, a set of labels, a list of ports. Parsed objects
 * repeat each of them. The copies must never be changed.
 */
export class SharedParts {
  readonly #byJson = new Map<string, unknown>();

  share<T>(value: T): T {
    if (value === null || (typeof value !== 'object' && typeof value !== 'string')) return value;
    const json = JSON.stringify(value);
    const known = this.#byJson.get(json);
    if (known !== undefined) return known as T;
    const copy = typeof value === 'string' ? value : this.#copy(value);
    if (this.#byJson.size >= MAX_REMEMBERED) this.forget();
    if (json.length <= MAX_PART_LENGTH) this.#byJson.set(json, copy);
    return copy as T;
  }

  forget(): void {
    this.#byJson.clear();
  }

  #copy(value: object): object {
    if (Array.isArray(value)) return value.map((item) => this.share(item));
    const copy: Record<string, unknown> = { ...value };
    for (const key of Object.keys(copy)) copy[key] = this.share(copy[key]);
    return copy;
  }
}
