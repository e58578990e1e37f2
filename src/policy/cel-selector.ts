import { isRecord } from '../model/kube-object.ts';
import { equalTo, type Requirement, type Selector } from '../model/label-selector.ts';

// Far above any real selector. They bound the work that one annotation can ask for in each namespace.
const MAX_LENGTH = 4_096;
const MAX_TERMS = 32;
const TERM = /(?:[^,(]|\([^()]*\))*(?:,|$)/gy;
const EXISTENCE = /^(!?)\s*([\w./-]+)$/;
const EQUALITY = /^([\w./-]+)\s*(==?|!=)\s*([\w.-]*)$/;
const MEMBERSHIP = /^([\w./-]+)\s+(in|notin)\s*\(([\w\s.,-]*)\)$/;

/** The syntax of `kubectl -l`. Undefined for text that is not a selector. */
export function parseSelectorText(text: string): Selector | undefined {
  if (text.trim() === '') return [];
  if (text.length > MAX_LENGTH || text.trimEnd().endsWith(',')) return undefined;
  const terms = Array.from(text.matchAll(TERM), ([term]) => term).filter((term) => term !== '');
  if (terms.length > MAX_TERMS || terms.join('') !== text) return undefined;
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

/** A LabelSelector that an API server has accepted. An operator that it does not know matches nothing. */
export function readSelector(given: unknown): Selector | undefined {
  if (!isRecord(given)) return undefined;
  const pairs = Object.entries((given.matchLabels ?? {}) as Record<string, string>);
  const expressions = (given.matchExpressions ?? []) as Requirement[];
  return [
    ...pairs.map(([key, value]) => equalTo(key, value)),
    ...expressions.map((requirement) => ({ ...requirement, values: requirement.values ?? [] })),
  ];
}
