import type { ErrorObject } from 'ajv';
import type { GroupKind } from '../model/kind.ts';
import type { BatchWriter } from './batch-writer.ts';

/** Where a section came from, and how to report a fault in it. */
export interface PolicySource extends GroupKind {
  file: string;
  /** Throws an InputError that names the file, the field (from the file's root) and the reason. */
  fail(field: string, reason: string): never;
  /**
   * Wraps costly compilation. A user's policy compiles at once, so that a fault stops start-up. A built-in one, which
   * the tests have compiled, waits for its first use.
   */
  defer<T>(compile: () => T): () => T;
}

/** The keys under `x-kubevet`. Each check compiles its own from `Policy.sections`. */
export interface Sections extends GroupKind {
  resource?: string;
  scope?: 'Namespaced' | 'Cluster';
  versions?: string[];
  batchWriters?: BatchWriter[];
  [section: string]: unknown;
}

export type Validator = (object: unknown) => readonly ErrorObject[];

/** One policy file. Its group and kind may be patterns. */
export interface Policy extends PolicySource {
  builtIn: boolean;
  /** Valid by the meta-schema. */
  sections: Sections;
  /** Absent when the file has no schema keywords. */
  validator?: () => Validator;
}
