import { groupBy } from '../../model/group-by.ts';
import { formatRequirement, type Requirement, type Selector } from '../../model/label-selector.ts';
import { excerpt, quote } from '../../model/text.ts';
import { isLabelKey, isLabelValue } from './label-syntax.ts';
import type { Impossibility } from './parse-selector.ts';

const SYNTAX = 'at most 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit';

/** Proof that no object could ever match, or undefined when some set of labels does. */
export function proveImpossible(selector: Selector): Impossibility | undefined {
  return findBadKey(selector) ?? findBadValue(selector) ?? findContradiction(selector);
}

function findBadKey(selector: Selector): Impossibility | undefined {
  const term = selector.find(({ key }) => !isLabelKey(key));
  const fix = `Use ${SYNTAX}, after an optional lowercase domain and "/".`;
  return term && { reason: `${quote(term.key)} is not a valid label key`, fix };
}

export function findBadValue(selector: Selector): Impossibility | undefined {
  for (const { values } of selector) {
    const value = values.find((each) => !isLabelValue(each));
    if (value !== undefined) return { reason: `${quote(value)} is not a valid label value`, fix: `Use ${SYNTAX}.` };
  }
  return undefined;
}

/** Terms on different keys are independent, so a selector can match unless the terms on one key cannot. */
export function findContradiction(selector: Selector): Impossibility | undefined {
  if (selector.length < 2) return undefined;
  for (const [key, terms] of groupBy(selector, (term) => term.key)) {
    if (terms.length === 1 || canAllHold(terms)) continue;
    const shown = excerpt(terms.map(formatRequirement).join(' and '), 120);
    return { reason: `${shown} cannot hold together`, fix: `Remove or change one of the terms on ${excerpt(key)}.` };
  }
  return undefined;
}

function canAllHold(terms: readonly Requirement[]): boolean {
  if (terms.some(({ operator }) => operator === 'DoesNotExist')) {
    return terms.every(({ operator }) => operator === 'DoesNotExist' || operator === 'NotIn');
  }
  let allowed = terms.find(({ operator }) => operator === 'In')?.values;
  if (!allowed) return true;
  for (const { operator, values } of terms) {
    const listed = new Set(values);
    if (operator !== 'Exists') allowed = allowed.filter((value) => listed.has(value) === (operator === 'In'));
  }
  return allowed.length > 0;
}
