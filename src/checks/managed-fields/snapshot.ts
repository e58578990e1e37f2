import type { KubeObject } from '../../model/kube-object.ts';
import { Field } from './field.ts';
import { type FieldValues, fieldsOf } from './field-set.ts';
import type { Shape } from './list-keys.ts';
import { STAMP } from './stamp.ts';

/** An object with its fields, worked out once. The stamp is not among them. */
export interface Snapshot {
  object: KubeObject;
  root: Shape;
  /** Snapshots can be compared only when they share this. */
  top: Field;
  fields: FieldValues;
}

export function snapshotOf(object: KubeObject, root: Shape, top = new Field()): Snapshot {
  const fields = fieldsOf(object, root, top);
  for (const field of stampFields(object, top)) fields.delete(field);
  return { object, root, top, fields };
}

/** The stamp may be the only annotation, and then the map is not the object's own either. */
export function stampFields(object: KubeObject, top: Field): Field[] {
  const stamp = top.annotation(STAMP);
  const isAlone = Object.keys(object.metadata.annotations ?? {}).every((name) => name === STAMP);
  return isAlone ? [stamp, top.child('f:metadata').child('f:annotations')] : [stamp];
}
