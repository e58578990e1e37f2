import { capitalise } from '../checks/selectors/wording.ts';
import { type ApiClient, hasStatus } from '../cluster/api-client.ts';
import { apiPath } from '../cluster/api-path.ts';
import { digest } from '../model/digest.ts';
import { excerpt, messageOf } from '../model/text.ts';
import type { FaultListener, ShownFinding, Subject } from './faults.ts';

const EVENTS = { apiVersion: 'v1', kind: 'Event', resource: 'events' };
/** An install stores a parent a moment before its target, which is not worth an Event. */
const HOLD_MS = 2_000;
/** The API server drops an Event an hour after its last write, unless it is set up otherwise. */
const RENEW_MS = 20 * 60_000;
const RETRY_MS = 15_000;
const OBJECTS_PER_TURN = 10;
const MAX_REASON_LENGTH = 128;

interface Posted {
  finding: ShownFinding;
  firstAt: number;
  lastAt: number;
  count: number;
}

interface Board {
  subject: Subject;
  findings: readonly ShownFinding[];
  /** By the ids of `byId`. */
  posted: Map<string, Posted>;
  dueAt: number;
}

/** A Warning Event for each finding while it lasts, and a Normal one when it clears. */
export class EventPoster implements FaultListener {
  readonly #api: Pick<ApiClient, 'apply'>;
  readonly #now: () => number;
  /** By uid, the latest change last. */
  readonly #boards = new Map<string, Board>();

  constructor(api: Pick<ApiClient, 'apply'>, now = Date.now) {
    this.#api = api;
    this.#now = now;
  }

  found(subject: Subject, findings: readonly ShownFinding[]): void {
    const board = this.#boards.get(subject.uid) ?? { subject, findings: [], posted: new Map(), dueAt: Infinity };
    const isSame =
      board.findings.length === findings.length && board.findings.every((each, at) => says(each, findings[at]));
    board.findings = findings;
    if (isSame) return;
    board.dueAt = Math.min(board.dueAt, this.#now() + HOLD_MS);
    this.#boards.delete(subject.uid);
    this.#boards.set(subject.uid, board);
  }

  dropped({ uid }: Subject): void {
    this.#boards.delete(uid);
  }

  /** Writes some of what is due. The latest change goes first, so it does not wait behind a new leader's backlog. */
  async post(signal: AbortSignal): Promise<void> {
    const now = this.#now();
    const due = [...this.#boards.values()].filter(({ dueAt }) => dueAt <= now);
    const errors: unknown[] = [];
    for (const board of due.slice(-OBJECTS_PER_TURN).reverse()) {
      if (signal.aborted) return;
      board.dueAt = now + RENEW_MS;
      try {
        await this.#update(board);
      } catch (error) {
        // A namespace that is being deleted takes no Events, and a role that may not write them is not mended soon.
        if (!hasStatus(error, 403, 404, 422)) board.dueAt = this.#now() + RETRY_MS;
        errors.push(error);
      }
      if (board.findings.length + board.posted.size === 0) this.dropped(board.subject);
    }
    // Without the Event's name, one cause is one line in the log.
    if (errors.length > 0) throw new Error(messageOf(errors[0]).replace(/ "kubevet\.\w+"/, ''));
  }

  async #update({ subject, findings, posted }: Board): Promise<void> {
    const now = this.#now();
    const current = byId(findings);
    for (const [id, { finding }] of posted) {
      if (current.has(id)) continue;
      const message = `${finding.rule}${finding.path && ` at ${excerpt(finding.path, 200)}`} no longer applies.`;
      await this.#write(subject, id, { type: 'Normal', reason: 'Resolved', message, ...times(now, now, 1) });
      posted.delete(id);
    }
    for (const [id, finding] of current) {
      const earlier = posted.get(id);
      if (earlier && says(earlier.finding, finding) && now - earlier.lastAt < RENEW_MS / 2) continue;
      const next = { finding, firstAt: earlier?.firstAt ?? now, lastAt: now, count: (earlier?.count ?? 0) + 1 };
      const event = { type: 'Warning', reason: reasonOf(finding), message: finding.text };
      await this.#write(subject, id, { ...event, ...times(next.firstAt, now, next.count) });
      posted.set(id, next);
    }
  }

  /** The name depends on the finding alone, so a new leader continues an Event instead of adding one. */
  async #write(subject: Subject, id: string, event: { type: string } & Record<string, unknown>): Promise<void> {
    const metadata = {
      namespace: subject.namespace || 'default',
      name: `kubevet.${digest([subject.uid, id, event.type])}`,
    };
    await this.#api.apply(apiPath(EVENTS, metadata.namespace, metadata.name), {
      apiVersion: EVENTS.apiVersion,
      kind: EVENTS.kind,
      metadata,
      involvedObject: subject,
      source: { component: 'kubevet' },
      ...event,
    });
  }
}

function says(a: ShownFinding, b: ShownFinding | undefined): boolean {
  return a.rule === b?.rule && a.path === b.path && a.text === b.text;
}

/** A finding stays the same one when its wording changes. */
function byId(findings: readonly ShownFinding[]): Map<string, ShownFinding> {
  const identified = new Map<string, ShownFinding>();
  for (const finding of findings) {
    let id = `${finding.rule} ${finding.path}`;
    while (identified.has(id)) id += '+';
    identified.set(id, finding);
  }
  return identified;
}

/** `selector/no-match` as `SelectorNoMatch`. */
function reasonOf({ rule }: ShownFinding): string {
  return rule
    .split(/[^A-Za-z0-9]+/)
    .map(capitalise)
    .join('')
    .slice(0, MAX_REASON_LENGTH);
}

function times(firstAt: number, lastAt: number, count: number): object {
  return { firstTimestamp: new Date(firstAt).toISOString(), lastTimestamp: new Date(lastAt).toISOString(), count };
}
