import type { Snapshot } from '../../inventory/inventory.ts';
import type { View } from '../../inventory/view.ts';
import type { KindKey } from '../../model/kind.ts';
import type { CheckRequest, Surroundings } from '../check.ts';
import { canSee } from '../visibility.ts';

/** Stops an evaluation that needs what is not to hand. It is no fault in the rule. */
export class Interruption extends Error {}

/**
 * What one review has learnt about other objects. CEL is synchronous, so an expression that reaches something not yet
 * read is stopped, and `settle` runs it again once the answer is in. Nothing is read that no expression reaches.
 */
export class Reader {
  readonly request: CheckRequest;
  readonly #surroundings: Surroundings;
  readonly #interruption: Interruption;
  readonly #answers = new Map<string, unknown>();
  #pending: { id: string; ask: () => Promise<unknown> } | undefined;

  constructor(request: CheckRequest, surroundings: Surroundings, interruption: Interruption) {
    this.request = request;
    this.#surroundings = surroundings;
    this.#interruption = interruption;
  }

  snapshot(view: View): Snapshot {
    return this.#answer(view.id, () => this.#surroundings.inventory.read(view));
  }

  /** Whether a message may name objects of a kind in a namespace. */
  mayName(kind: KindKey, namespace: string): boolean {
    return this.#answer(`list ${kind} ${namespace}`, () =>
      canSee(this.request, this.#surroundings, { kind, namespace }),
    );
  }

  /** Gives up on an expression that rests on objects that cannot be seen. */
  abandon(): never {
    throw this.#interruption;
  }

  async settle<T>(evaluate: () => T): Promise<T> {
    for (;;) {
      try {
        return evaluate();
      } catch (error) {
        if (!this.#pending) throw error;
        this.#answers.set(this.#pending.id, await this.#pending.ask());
      } finally {
        this.#pending = undefined;
      }
    }
  }

  #answer<T>(id: string, ask: () => Promise<T>): T {
    if (this.#answers.has(id)) return this.#answers.get(id) as T;
    this.#pending ??= { id, ask };
    throw this.#interruption;
  }
}
