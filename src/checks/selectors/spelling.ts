const LABEL_CHARACTERS = 'abcdefghijklmnopqrstuvwxyz0123456789-_.';

export type Likeness = 'case' | 'typo' | 'similar' | 'unrelated';

/** How two different texts relate, and the share of the longer that they have in common at their ends. */
export function compareSpelling(a: string, b: string): { likeness: Likeness; share: number } {
  if (a.length === b.length && a.toLowerCase() === b.toLowerCase()) return { likeness: 'case', share: 1 };
  const [shorter, longer] = a.length < b.length ? [a.length, b.length] : [b.length, a.length];
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shorter - head && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  const common = head + tail;
  const swapped = shorter === longer && longer - common === 2 && a[head] === b[head + 1] && a[head + 1] === b[head];
  const share = common / longer;
  if (longer > 2 && (longer - common <= 1 || swapped)) return { likeness: 'typo', share };
  return { likeness: share >= 0.5 || (shorter > 2 && common === shorter) ? 'similar' : 'unrelated', share };
}

/** What someone who wrote `text` may have meant, likeliest first. The count depends on its length alone. */
export function* respellings(text: string): Iterable<string> {
  yield text.toLowerCase();
  yield text.toUpperCase();
  yield text.charAt(0).toUpperCase() + text.slice(1);
  for (let at = text.length - 1; at >= 0; at--) {
    const head = text.slice(0, at);
    yield head + text.slice(at + 1);
    if (at + 1 < text.length) yield head + text[at + 1] + text[at] + text.slice(at + 2);
    if (at > 0 && '-_.'.includes(text[at] as string)) yield head;
  }
  for (let at = text.length; at >= 0; at--) {
    const [head, kept, after] = [text.slice(0, at), text.slice(at), text.slice(at + 1)];
    for (const character of LABEL_CHARACTERS) {
      yield head + character + kept;
      if (kept !== '') yield head + character + after;
    }
  }
}
