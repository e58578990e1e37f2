import type { AccessCheck } from '../inventory/access-check.ts';
import type { KindKey } from '../model/kind.ts';
import type { Deadline, UserInfo } from '../model/review-request.ts';
import type { ApiClient } from './api-client.ts';
import type { Discovery } from './discovery.ts';

/** Long enough to span one apply, and short enough that a revoked role soon counts. */
const REMEMBER_MS = 10_000;
const MAX_REMEMBERED = 1_000;

/** Asks the API server, with a SubjectAccessReview. */
export class SubjectAccess implements AccessCheck {
  readonly #api: ApiClient;
  readonly #discovery: Discovery;
  readonly #answers = new Map<string, { allowed: Promise<boolean>; until: number }>();

  constructor(api: ApiClient, discovery: Discovery) {
    this.#api = api;
    this.#discovery = discovery;
  }

  async canList(user: UserInfo, target: { kind: KindKey; namespace: string }, deadline: Deadline): Promise<boolean> {
    const found = this.#discovery.find(target.kind);
    if (!found) return false;
    const resourceAttributes = {
      verb: 'list',
      group: found.group,
      resource: found.resource,
      namespace: target.namespace,
    };
    const spec = { user: user.username, uid: user.uid, groups: user.groups, extra: user.extra, resourceAttributes };
    const question = JSON.stringify(spec);
    const known = this.#answers.get(question);
    if (known && known.until > Date.now()) return known.allowed;
    if (this.#answers.size >= MAX_REMEMBERED) this.#answers.clear();
    const allowed = this.#ask(spec, deadline).catch(() => {
      this.#answers.delete(question);
      return false;
    });
    this.#answers.set(question, { allowed, until: Date.now() + REMEMBER_MS });
    return allowed;
  }

  async #ask(spec: object, { signal }: Deadline): Promise<boolean> {
    const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
    const { status } = await this.#api.json<{ status: { allowed: boolean } }>({
      method: 'POST',
      path,
      body: { spec },
      signal,
    });
    return status.allowed;
  }
}
