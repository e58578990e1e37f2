import { hash } from 'node:crypto';

/**
 * A place in an object, as FieldsV1 names it. Fields that descend from one top are the same place exactly when they are
 * the same instance, so sets of them cost nothing for the length of a path.
 */
export class Field {
  /** Undefined for the top, which stands for the whole object. */
  readonly parent: Field | undefined;
  /** `f:name` for a map's entry, `k:{...}` for a keyed list's item, `v:value` for a set's. */
  readonly step: string;
  readonly isStatus: boolean;
  #children: Map<string, Field> | undefined;
  #id: string | undefined;

  constructor(parent?: Field, step = '') {
    this.parent = parent;
    this.step = step;
    this.isStatus = parent?.parent ? parent.isStatus : step === 'f:status';
  }

  /** The same for this place in every review. */
  get id(): string {
    this.#id ??= this.parent ? hash('sha256', this.parent.id + this.step, 'base64url') : '';
    return this.#id;
  }

  child(step: string): Field {
    this.#children ??= new Map();
    let child = this.#children.get(step);
    if (!child) {
      child = new Field(this, step);
      this.#children.set(step, child);
    }
    return child;
  }

  annotation(name: string): Field {
    return this.child('f:metadata').child('f:annotations').child(`f:${name}`);
  }
}
