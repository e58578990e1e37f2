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
