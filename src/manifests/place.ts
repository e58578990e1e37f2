/** Where a value starts in its text, and where each of its fields or items does. */
export interface Place {
  /** From 0. */
  line: number;
  fields?: Map<string | number, Place>;
}
