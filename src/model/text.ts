// Control characters, line separators and the marks that reorder text. The API server drops a warning that holds a
// control character, and a terminal would obey one.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** One line that shows as written, with every control character spelt out. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** At most `limit` UTF-16 units, never ending in half a character. */
export function truncate(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 3).replace(/[\ud800-\udbff]$/, '')}...`;
}

/** A user's text, short and printable, to set inside a message. The default fits any label value. */
export function excerpt(text: string, limit = 63): string {
  return truncate(printable(text.slice(0, limit + 1)), limit);
}

export function quote(text: string, limit?: number): string {
  return `"${excerpt(text, limit)}"`;
}

/** A pattern is the text itself, or its start followed by `*`. */
export function fitsWildcard(text: string, pattern: string): boolean {
  return pattern.endsWith('*') ? text.startsWith(pattern.slice(0, -1)) : text === pattern;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `1,234`. `toLocaleString` would load ICU's number data, which costs a short command several milliseconds. */
export function withCommas(whole: number): string {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ',');
}
