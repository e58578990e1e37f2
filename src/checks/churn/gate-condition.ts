import type { FieldPath } from '../../model/field-path.ts';
import type { Gate } from './gate.ts';

const ANNOTATIONS = ['metadata', 'annotations'];
const literal = JSON.stringify;

/** A gate as CEL for the API server, or undefined when every write passes. Each read is guarded, so none can fail. */
export function gateCondition({ annotations, fields, changed, writers }: Gate): string | undefined {
  const carried = fields.map((path) => isSet('object', path));
  if (annotations.length > 0) {
    carried.unshift(`${isSet('object', ANNOTATIONS)} && (${annotations.map(hasAnnotation).join(' || ')})`);
  }
  const clauses = [changed.map(isChanged), writers.map(isWriter), carried].filter((any) => any.length > 0);
  return clauses.map((any) => `(${any.join(' || ')})`).join(' && ') || undefined;
}

function hasAnnotation({ key, isPrefix, contains }: Gate['annotations'][number]): string {
  const map = read('object', ANNOTATIONS);
  if (isPrefix) return `${map}.exists(key, key.startsWith(${literal(key)}))`;
  const present = `${literal(key)} in ${map}`;
  return contains ? `${present} && ${map}[${literal(key)}].contains(${literal(contains)})` : present;
}

function isChanged(path: FieldPath): string {
  const differs = `${read('oldObject', path)} != ${read('object', path)}`;
  return `oldObject != null && ${isSet('oldObject', path)} && ${isSet('object', path)} && ${differs}`;
}

function isWriter(name: string): string {
  const manager = `${isSet('dyn(request)', ['options', 'fieldManager'])} && request.options.fieldManager`;
  const user = 'has(request.userInfo.username) && request.userInfo.username';
  return `${manager} == ${literal(name)} || ${user}.endsWith(${literal(`:${name}`)})`;
}

/** The API server has checked the types in `metadata`. Elsewhere a custom resource may hold anything. */
function isSet(root: string, path: FieldPath): string {
  const typed = path[0] === 'metadata';
  const steps = path.map((step, depth) => {
    const parent = read(root, path.slice(0, depth));
    const present = `${literal(step)} in ${parent}`;
    return typed || depth === 0 ? present : `type(${parent}) == map && ${present}`;
  });
  return (typed ? steps : [...steps, `${read(root, path)} != null`]).join(' && ');
}

function read(root: string, path: FieldPath): string {
  return root + path.map((step) => `[${literal(step)}]`).join('');
}
