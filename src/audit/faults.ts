import { UNCHECKED } from '../checks/selectors/rule-names.ts';
import type { Finding, Severity } from '../model/finding.ts';
import { type KubeObject, nameOf, namespaceOf } from '../model/kube-object.ts';
import { printable, truncate } from '../model/text.ts';

/** For each kind: this many objects with a denial, and as many with warnings alone. The rest are only counted. */
export const MAX_SHOWN = 1_000;
const MAX_FINDINGS_EACH = 10;
const MAX_TEXT_LENGTH = 1_024;

export type Tally = Record<Severity, number>;

/** An object, as Events and Reports refer to it. */
export interface Subject {
  apiVersion: string;
  kind: string;
  namespace?: string | undefined;
  name: string;
  uid: string;
}

export interface ShownFinding extends Pick<Finding, 'rule' | 'severity' | 'path'> {
  /** The message and the fix. */
  text: string;
}

export interface Fault extends Tally {
  shown?: { subject: Subject; findings: readonly ShownFinding[] };
}

export interface FaultListener {
  /** An object's findings are now these, which may be none. */
  found(subject: Subject, findings: readonly ShownFinding[]): void;
  /** The object is gone, or no longer audited. */
  dropped(subject: Subject): void;
}

export function keyOf(object: KubeObject): string {
  return `${namespaceOf(object)}/${nameOf(object)}`;
}

export function splitKey(key: string): { namespace: string; name: string } {
  const slash = key.indexOf('/');
  return { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** The objects of one kind that have findings, by key. */
export class Faults {
  readonly total: Tally = { deny: 0, warn: 0 };
  /** Grows whenever a Report may have changed. */
  version = 0;
  readonly #byKey = new Map<string, Fault>();
  readonly #shown: Tally = { deny: 0, warn: 0 };
  readonly #listener: FaultListener;

  constructor(listener: FaultListener) {
    this.#listener = listener;
  }

  get all(): ReadonlyMap<string, Fault> {
    return this.#byKey;
  }

  /** The objects past the limit. */
  get unshown(): number {
    return this.#byKey.size - this.#shown.deny - this.#shown.warn;
  }

  /** Whether the object has findings that are shown. */
  set(key: string, object: KubeObject, reviewed: readonly Finding[]): boolean {
    if (reviewed.length === 0 && !this.#byKey.has(key)) return false;
    const { apiVersion, kind, metadata } = object;
    const subject = { apiVersion, kind, namespace: metadata.namespace, name: nameOf(object), uid: metadata.uid ?? '' };
    if (this.#byKey.get(key)?.shown?.subject.uid !== subject.uid) this.remove(key);
    const earlier = this.#take(key)?.shown;
    const findings = standing(reviewed, earlier?.findings ?? []);
    const deny = findings.filter(({ severity }) => severity === 'deny').length;
    const fault: Fault = { deny, warn: findings.length - deny };
    if (earlier || this.#shown[worst(fault)] < MAX_SHOWN) {
      // A piece cut from a string keeps the whole of it alive, so the findings are copied.
      fault.shown = { subject, findings: structuredClone(findings.slice(0, MAX_FINDINGS_EACH)) };
      this.#listener.found(subject, fault.shown.findings);
    }
    if (findings.length === 0) return false;
    this.#byKey.set(key, fault);
    this.#count(fault, 1);
    return fault.shown !== undefined;
  }

  remove(key: string): void {
    const shown = this.#take(key)?.shown;
    if (shown) this.#listener.dropped(shown.subject);
  }

  #take(key: string): Fault | undefined {
    const fault = this.#byKey.get(key);
    if (!fault) return undefined;
    this.#byKey.delete(key);
    this.#count(fault, -1);
    return fault;
  }

  #count(fault: Fault, sign: 1 | -1): void {
    this.total.deny += sign * fault.deny;
    this.total.warn += sign * fault.warn;
    if (fault.shown) this.#shown[worst(fault)] += sign;
    this.version++;
  }
}

function worst({ deny }: Tally): Severity {
  return deny > 0 ? 'deny' : 'warn';
}

/** A selector that could not be checked is no fault of the object, and no news either: what was known of it stands. */
function standing(reviewed: readonly Finding[], earlier: readonly ShownFinding[]): ShownFinding[] {
  return reviewed.flatMap(({ rule, severity, path, message, fix }) => {
    if (rule === UNCHECKED)
      return earlier.filter(
        (known) => known.path === path && !reviewed.some((other) => other.rule === known.rule && other.path === path),
      );
    return [
      {
        rule,
        severity,
        path: truncate(path, MAX_TEXT_LENGTH),
        text: truncate(printable(`${message} ${fix}`), MAX_TEXT_LENGTH),
      },
    ];
  });
}
