import { isDeepStrictEqual } from 'node:util';
import { type FieldPath, formatPath, parsePath, valueAt } from '../../model/field-path.ts';
import { type KubeObject, labelValue } from '../../model/kube-object.ts';
import type { Admission, ReviewRequest } from '../../model/review-request.ts';
import type { GateDefinition } from './section.ts';

interface AnnotationTest {
  key: string;
  isPrefix: boolean;
  contains: string;
}

/** Which writes concern a rule. `gateCondition` says the same to the API server. */
export class Gate {
  readonly annotations: readonly AnnotationTest[];
  readonly fields: readonly FieldPath[];
  readonly changed: readonly FieldPath[];
  readonly writers: readonly string[];
  readonly #admissionOnly: boolean;

  constructor({ annotations = [], fields = [], changed = [], writers = [], admissionOnly = false }: GateDefinition) {
    this.annotations = annotations.map((test) => {
      if (typeof test !== 'string') return { ...test, isPrefix: false };
      return { key: test.replace(/\*$/, ''), isPrefix: test.endsWith('*'), contains: '' };
    });
    this.fields = fields.map(parsePath);
    this.changed = changed.map(parsePath);
    this.writers = writers;
    this.#admissionOnly = admissionOnly;
  }

  holds({ object, admission }: ReviewRequest): boolean {
    if (!admission && this.#admissionOnly) return true;
    if (this.changed.length > 0 && !this.#changedPath(object, admission)) return false;
    if (this.writers.length > 0 && !this.writers.some((name) => isWriter(name, admission))) return false;
    return this.annotations.length + this.fields.length === 0 || this.#carriedPath(object) !== undefined;
  }

  /** The field that opened the gate, or the empty string. */
  path({ object, admission }: ReviewRequest): string {
    return formatPath(this.#changedPath(object, admission) ?? this.#carriedPath(object) ?? []);
  }

  #changedPath(object: KubeObject, admission: Admission | undefined): FieldPath | undefined {
    const old = admission?.oldObject;
    if (!old) return undefined;
    return this.changed.find((path) => {
      const before = valueAt(old, path);
      const after = before === undefined ? undefined : valueAt(object, path);
      return after !== undefined && before !== after && !isDeepStrictEqual(before, after);
    });
  }

  #carriedPath(object: KubeObject): FieldPath | undefined {
    const key = this.#carriedAnnotation(object);
    if (key !== undefined) return ['metadata', 'annotations', key];
    return this.fields.find((path) => valueAt(object, path) !== undefined);
  }

  #carriedAnnotation({ metadata: { annotations } }: KubeObject): string | undefined {
    if (!annotations) return undefined;
    for (const { key, isPrefix, contains } of this.annotations) {
      if (isPrefix) {
        const found = Object.keys(annotations).find((carried) => carried.startsWith(key));
        if (found !== undefined) return found;
      } else if (annotations[key] === null ? !contains : labelValue(annotations, key)?.includes(contains)) return key;
    }
    return undefined;
  }
}

/** By field manager, or by the name of a service account. */
function isWriter(name: string, admission: Admission | undefined): boolean {
  return admission !== undefined && (admission.fieldManager === name || admission.user.username.endsWith(`:${name}`));
}
