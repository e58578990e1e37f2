import { type Labels, labelValue } from './kube-object.ts';

export type Operator = 'In' | 'NotIn' | 'Exists' | 'DoesNotExist';

/** One term of a selector. A `matchLabels` pair is `In` with one value. */
export interface Requirement {
  key: string;
  operator: Operator;
  values: readonly string[];
}

/** Every requirement must hold, so the empty selector matches everything. */
export type Selector = readonly Requirement[];

export function equalTo(key: string, value: string): Requirement {
  return { key, operator: 'In', values: [value] };
}

export function satisfies(labels: Labels, { key, operator, values }: Requirement): boolean {
  const value = labelValue(labels, key);
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
  }
}

export function matches(labels: Labels, selector: Selector): boolean {
  for (const requirement of selector) if (!satisfies(labels, requirement)) return false;
  return true;
}

export function formatRequirement({ key, operator, values: listed }: Requirement): string {
  // The API server cannot parse a list that repeats the empty value.
  const values = [...new Set(listed)];
  switch (operator) {
    case 'In':
      return values.length === 1 ? `${key}=${values[0]}` : `${key} in (${values.join(',')})`;
    case 'NotIn':
      return values.length === 1 ? `${key}!=${values[0]}` : `${key} notin (${values.join(',')})`;
    case 'Exists':
      return key;
    case 'DoesNotExist':
      return `!${key}`;
  }
}

/** The syntax of `kubectl -l` and of the API's `labelSelector` parameter. */
export function formatSelector(selector: Selector): string {
  return selector.map(formatRequirement).join(',');
}
