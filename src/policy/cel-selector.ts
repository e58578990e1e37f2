import type { Requirement, Selector } from '../model/label-selector.ts';

/** Far above any real selector. It bounds the work that one annotation can ask for in each namespace. */
const MAX_LENGTH = 4_096;
const TERM = /(?:[^,(]|\([^()]*\))*(?:,|$)/gy;
const EXISTENCE = /^(!?)\s*([\w./-]+)$/;
const EQUALITY = /^([\w./-]+)\s*(==?|!=)\s*([\w.-]*)$/;
const MEMBERSHIP = /^([\w./-]+)\s+(in|notin)\s*\(([\w\s.,-]*)\)$/;

/** The syntax of `kubectl -l`. Undefined for text that is not a selector. */
export function parseSelectorText(text: string): Selector | undefined {
  if (text.trim() === '') return [];
  if (text.length > MAX_LENGTH || text.trimEnd().endsWith(',')) return undefined;
  const terms = Array.from(text.matchAll(TERM), ([term]) => term).filter((term) => term !== '');
  if (terms.join('') !== text) return undefined;
  const selector = terms.map((term) => parseTerm(term.replace(/,$/, '').trim()));
  return selector.every((requirement) => requirement !== undefined) ? selector : undefined;
}

function parseTerm(term: string): Requirement | undefined {
  const [, negation, bare] = EXISTENCE.exec(term) ?? [];
  if (bare) return { key: bare, operator: negation ? 'DoesNotExist' : 'Exists', values: [] };
  const [, key, operator, values = ''] = EQUALITY.exec(term) ?? MEMBERSHIP.exec(term) ?? [];
  if (!key) return undefined;
  const negative = operator === '!=' || operator === 'notin';
  return { key, operator: negative ? 'NotIn' : 'In', values: values.split(',').map((value) => value.trim()) };
}
