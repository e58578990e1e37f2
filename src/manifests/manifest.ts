import type { FieldPath } from '../model/field-path.ts';
import type { KubeObject } from '../model/kube-object.ts';
import { type Located, locate, type SourceLine } from './passage.ts';

/** Something that kept a file, or part of one, from being read. */
export interface ManifestError {
  file: string;
  line?: number;
  message: string;
}

/** An object, and where it was written. Lines are worked out on demand. */
export class Manifest {
  readonly file: string;
  readonly #located: Located<KubeObject>;

  constructor(file: string, located: Located<KubeObject>) {
    this.file = file;
    this.#located = located;
  }

  get object(): KubeObject {
    return this.#located.value;
  }

  /** The line where the object starts. */
  get line(): number {
    return this.locate([]).line;
  }

  /** The line of a field, or of the nearest field above it that the file has. */
  locate(path: FieldPath): SourceLine {
    return locate(this.#located, path);
  }
}
