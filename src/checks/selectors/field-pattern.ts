import { type FieldPath, formatPath, parsePath, valueAt } from '../../model/field-path.ts';

export interface Field {
  path: string;
  /** Undefined when the field is absent. */
  value: unknown;
  /** The object that holds the field, or the list item itself where the pattern ends in `[]`. */
  holder: unknown;
}

export type FieldPattern = (root: unknown) => Field[];

/** A path in which `[]` means each item of a list. It gives one field for each item, and always one without `[]`. */
export function compileFieldPattern(pattern: string): FieldPattern {
  const lists = pattern.split('[]').map(parsePath);
  const last = lists.pop() as FieldPath;
  const toHolder = last.slice(0, -1);
  const fromHolder = last.slice(-1);
  const fieldIn = (item: unknown, path: string): Field => {
    const holder = valueAt(item, toHolder);
    return { path, holder, value: valueAt(holder, fromHolder) };
  };
  if (lists.length === 0) return (root) => [fieldIn(root, pattern)];
  return (root) => {
    let items: { item: unknown; path: FieldPath }[] = [{ item: root, path: [] }];
    for (const steps of lists) {
      items = items.flatMap(({ item, path }) => {
        const list = valueAt(item, steps);
        return Array.isArray(list) ? list.map((each, at) => ({ item: each, path: [...path, ...steps, at] })) : [];
      });
    }
    return items.map(({ item, path }) => fieldIn(item, formatPath([...path, ...last])));
  };
}

export function textsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string' && item !== '') : [];
}
