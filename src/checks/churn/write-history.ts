import { createHash } from 'node:crypto';

const MAX_OBJECTS = 10_000;
const MAX_HANDOVERS = 4;
const HOUR_MS = 3_600_000;
/** Long enough for two owners that each reconcile hourly. An object that comes back later has been moved back. */
const FLIP_WINDOW_MS = 2 * HOUR_MS;
/** The API server and its clients retry a conflicting write within this time. */
const RETRY_MS = 10_000;

/** One write: of which object, and over which stored version. */
export interface ObservedWrite {
  subject: string;
  resourceVersion: string | undefined;
}

interface Handover {
  from: number;
  to: number;
  version: number | undefined;
  at: number;
  flipped: boolean;
}

interface Tally {
  since: number;
  count: number;
  version: number | undefined;
}

/** The recent writes that this replica saw. It keeps numbers alone, so no object's text can make it grow. */
export class WriteHistory {
  readonly #handovers = new Map<number, Handover[]>();
  readonly #tallies = new Map<number, Tally>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Records a change of owner. `again` is a further attempt at a write that was already found to be a flip. */
  handOver(write: ObservedWrite, previousOwner: string, owner: string): 'move' | 'flip' | 'again' {
    const [subject, from, to] = [digest(write.subject), digest(previousOwner), digest(owner)];
    const [version, at] = [versionOf(write), this.#now()];
    const earlier = (this.#handovers.get(subject) ?? []).filter((seen) => at - seen.at < FLIP_WINDOW_MS);
    const last = earlier.at(-1);
    const repeated = last?.from === from && last.to === to;
    if (repeated && (at - last.at < RETRY_MS || (version !== undefined && version === last.version))) {
      return last.flipped ? 'again' : 'move';
    }
    // The same handover twice proves nothing: the first may have been refused after this review.
    const flipped = earlier.some((seen) => seen.from === to);
    keep(this.#handovers, subject, [...earlier, { from, to, version, at, flipped }].slice(-MAX_HANDOVERS));
    return flipped ? 'flip' : 'move';
  }

  /** Records a write, and says how many there have been in the hour that began with the first of them. */
  count(write: ObservedWrite): number {
    const [subject, version, now] = [digest(write.subject), versionOf(write), this.#now()];
    const last = this.#tallies.get(subject);
    const tally = last && now - last.since < HOUR_MS ? last : { since: now, count: 0, version: undefined };
    if (version === undefined || version !== tally.version) tally.count++;
    tally.version = version;
    keep(this.#tallies, subject, tally);
    return tally.count;
  }
}

function versionOf({ resourceVersion }: ObservedWrite): number | undefined {
  return resourceVersion ? digest(resourceVersion) : undefined;
}

function digest(text: string): number {
  return createHash('sha256').update(text).digest().readUIntBE(0, 6);
}

/** Forgets the object that was written longest ago. */
function keep<T>(memory: Map<number, T>, subject: number, value: T): void {
  memory.delete(subject);
  memory.set(subject, value);
  if (memory.size > MAX_OBJECTS) memory.delete(memory.keys().next().value as number);
}
