import { isRecord } from '../../model/kube-object.ts';
import { equalTo, type Operator, type Requirement } from '../../model/label-selector.ts';
import { excerpt, quote } from '../../model/text.ts';

/** Why no object could ever match. `reason` completes "it can never match: …". */
export interface Impossibility {
  reason: string;
  fix: string;
}

const OPERATORS: readonly unknown[] = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

/** A plain map of labels. A null value counts as absent, since the API server prunes it. */
export function parseLabelMap(map: unknown): Requirement[] | Impossibility {
  if (!isRecord(map)) return { reason: 'its labels are not a map', fix: 'Write the labels as key: value pairs.' };
  const selector: Requirement[] = [];
  for (const key of Object.keys(map)) {
    const value = map[key];
    if (typeof value === 'string') selector.push(equalTo(key, value));
    else if (value !== null) return { reason: `the value of ${quote(key)} is not a string`, fix: 'Quote the value.' };
  }
  return selector;
}

/** A Kubernetes LabelSelector. Unknown fields are ignored, as the API server drops them. */
export function parseLabelSelector(value: unknown, withExpressions = true): Requirement[] | Impossibility {
  if (!isRecord(value)) return { reason: 'it is not a label selector', fix: 'Put the labels under matchLabels.' };
  const selector = parseLabelMap(value.matchLabels ?? {});
  const expressions = withExpressions ? value.matchExpressions : undefined;
  if (!Array.isArray(selector) || expressions === undefined || expressions === null) return selector;
  if (!Array.isArray(expressions)) return { reason: 'matchExpressions is not a list', fix: 'Make it a list.' };
  for (const expression of expressions) {
    const parsed = parseExpression(expression);
    if ('reason' in parsed) return parsed;
    selector.push(parsed);
  }
  return selector;
}

function parseExpression(expression: unknown): Requirement | Impossibility {
  if (!isRecord(expression) || typeof expression.key !== 'string') {
    return { reason: 'an expression has no key', fix: 'Give each expression a key and an operator.' };
  }
  const { key, operator } = expression;
  const values = expression.values ?? [];
  if (!OPERATORS.includes(operator)) {
    const given = typeof operator === 'string' ? quote(operator) : 'missing';
    return { reason: `the operator for ${excerpt(key)} is ${given}`, fix: 'Use In, NotIn, Exists or DoesNotExist.' };
  }
  if (!Array.isArray(values) || values.some((value) => typeof value !== 'string')) {
    return { reason: `the values for ${excerpt(key)} are not a list of strings`, fix: 'List them, each in quotes.' };
  }
  const takesValues = operator === 'In' || operator === 'NotIn';
  if (takesValues === values.length > 0) return { key, operator: operator as Operator, values };
  return takesValues
    ? { reason: `${excerpt(key)} ${operator} has no values`, fix: 'Add a value, or use Exists or DoesNotExist.' }
    : { reason: `${excerpt(key)} ${operator} has values`, fix: 'Remove the values, or use In or NotIn.' };
}
