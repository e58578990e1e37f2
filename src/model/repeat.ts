import { setTimeout as sleep } from 'node:timers/promises';

/** Sleeps, or returns early once the signal is aborted. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

export interface Schedule {
  everyMs: number;
  signal: AbortSignal;
  /** Hears of each failure that differs from the one before, so an outage is one line in the log. */
  onError(error: unknown): void;
}

/** Runs a task now and then at intervals until the signal is aborted. Runs never overlap, and it never rejects. */
export async function repeat(task: () => unknown, { everyMs, signal, onError }: Schedule): Promise<void> {
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    try {
      await task();
      lastFailure = undefined;
    } catch (error) {
      if (!signal.aborted && `${error}` !== lastFailure) onError(error);
      lastFailure = `${error}`;
    }
    await pause(everyMs, signal);
  }
}
