const UNIT_SECONDS: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const DURATION_TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|[uµμm]?s|m|h)/gy;
/** A duration is a signed 64-bit count of nanoseconds. */
const MAX_SECONDS = 2 ** 63 / 1e9;
const TRUE = new Set(['1', 't', 'T', 'true', 'True', 'TRUE']);
const FALSE = new Set(['0', 'f', 'F', 'false', 'False', 'FALSE']);

/** Go's time.ParseDuration, in seconds. Undefined where Go returns an error. */
export function parseGoDuration(text: string): number | undefined {
  const terms = text.replace(/^[-+]/, '');
  if (terms === '0') return 0;
  let seconds = 0;
  let read = 0;
  for (const [term, amount, unit] of terms.matchAll(DURATION_TERM)) {
    seconds += Number(amount) * (UNIT_SECONDS[unit as string] as number);
    read += term.length;
  }
  if (read === 0 || read < terms.length || seconds > MAX_SECONDS) return undefined;
  return text.startsWith('-') ? -seconds : seconds;
}

/** Go's strconv.ParseBool. */
export function parseGoBool(text: string): boolean | undefined {
  if (TRUE.has(text)) return true;
  return FALSE.has(text) ? false : undefined;
}

/** Go's strconv.ParseInt, in base 10 and 64 bits. */
export function parseGoInt(text: string): bigint | undefined {
  const [, sign, digits] = /^([-+]?)0*(\d{1,19})$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(`${sign}${digits}`);
  return BigInt.asIntN(64, value) === value ? value : undefined;
}
