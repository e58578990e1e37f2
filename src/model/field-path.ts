import { isRecord } from './kube-object.ts';

/** Field names and list positions, from the object's root. */
export type FieldPath = readonly (string | number)[];

const PLAIN_FIELD = /^[A-Za-z_$][\w$-]*$/;
const STEP = /\.?([^.[\]]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]/gy;

/** `spec.endpoints[0].port`, or `metadata.labels["app.kubernetes.io/name"]` for a key with punctuation. */
export function formatPath(path: FieldPath): string {
  let text = '';
  for (const step of path) {
    if (typeof step === 'number') text += `[${step}]`;
    else if (!PLAIN_FIELD.test(step)) text += `[${JSON.stringify(step)}]`;
    else text += text === '' ? step : `.${step}`;
  }
  return text;
}

/** The inverse of `formatPath`. */
export function parsePath(text: string): FieldPath {
  return Array.from(text.matchAll(STEP), ([, field, position, quoted]) => {
    if (field !== undefined) return field;
    return quoted === undefined ? Number(position) : (JSON.parse(quoted) as string);
  });
}

/** The value at a path. Undefined when it is absent or null, which Kubernetes treats alike. */
export function valueAt(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else value = isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value ?? undefined;
}
