import type { Deadline } from './review-request.ts';

interface Waiter {
  amount: number;
  admit(): void;
}

/** Shares out a fixed capacity. Whoever fits goes ahead, so small jobs do not queue behind a large one. */
export class Semaphore {
  readonly #waiting = new Set<Waiter>();
  readonly #maxWaiting: number;
  #free: number;

  constructor(capacity: number, maxWaiting: number) {
    this.#free = capacity;
    this.#maxWaiting = maxWaiting;
  }

  tryAcquire(amount: number): boolean {
    if (amount > this.#free) return false;
    this.#free -= amount;
    return true;
  }

  /** False when the queue is full or the deadline passes first. */
  async acquire(amount: number, deadline: Deadline): Promise<boolean> {
    if (this.tryAcquire(amount)) return true;
    const { signal } = deadline;
    if (signal.aborted || this.#waiting.size >= this.#maxWaiting) return false;
    return new Promise((resolve) => {
      const leave = (admitted: boolean): void => {
        this.#waiting.delete(waiter);
        signal.removeEventListener('abort', giveUp);
        resolve(admitted);
      };
      const giveUp = (): void => leave(false);
      const waiter: Waiter = { amount, admit: () => leave(true) };
      this.#waiting.add(waiter);
      signal.addEventListener('abort', giveUp);
    });
  }

  release(amount: number): void {
    this.#free += amount;
    if (this.#waiting.size === 0) return;
    for (const waiter of this.#waiting) if (this.tryAcquire(waiter.amount)) waiter.admit();
  }
}
