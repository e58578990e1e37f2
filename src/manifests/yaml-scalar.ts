const WORDS = new Map<string, boolean | null>([
  ...'y Y yes Yes YES on On ON true True TRUE'.split(' ').map((word) => [word, true] as const),
  ...'n N no No NO off Off OFF false False FALSE'.split(' ').map((word) => [word, false] as const),
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
]);
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const RADIX_INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+)$/i;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const LONGEST_WORD = 5;

/**
 * An unquoted scalar as kubectl's YAML library reads it, which is neither YAML 1.1 nor 1.2: `yes` is true and `0755`
 * is octal, but `1e3` is a number, and dates and `12:30` stay text.
 */
export function plainScalar(text: string): unknown {
  // Digits, signs and the dot all sort before the colon.
  if (text.charCodeAt(0) < 0x3a) return numberIn(text) ?? text;
  const word = text.length > LONGEST_WORD ? undefined : WORDS.get(text);
  return word === undefined ? text : word;
}

/** A scalar with an explicit tag. kubectl reads the text under a tag that it does not know. */
export function taggedScalar(text: string, tag: string): unknown {
  if (tag === '!!binary') return Buffer.from(text, 'base64').toString();
  return ['!!int', '!!float', '!!bool', '!!null'].includes(tag) ? plainScalar(text) : text;
}

function numberIn(text: string): number | undefined {
  if (NOT_FINITE.test(text)) return Number.NaN;
  const digits = text.replaceAll('_', '');
  const [, sign, magnitude] = RADIX_INTEGER.exec(digits) ?? [];
  if (magnitude) {
    const value = Number(magnitude.replace(/^0(?=\d)/, '0o'));
    if (value <= 2 ** 64) return sign === '-' ? 0 - value : value;
  }
  // A commit hash such as 1234e567 overflows, and so stays text.
  const value = DECIMAL.test(digits) ? Number(digits) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}
