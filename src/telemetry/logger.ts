type LogMethod = (fields: Record<string, unknown>, message: string) => void;

/** Structured logging in pino's shape. No caller passes an object's body. */
export interface Logger {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

const discard: LogMethod = () => {};

export const silentLogger: Logger = { debug: discard, info: discard, warn: discard, error: discard };

/** An `onError` for work that will be tried again. */
export function warnOf(logger: Logger, message: string): (error: unknown) => void {
  return (error) => logger.warn({ error: error instanceof Error ? error.message : `${error}` }, message);
}
