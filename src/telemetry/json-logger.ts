import { type DestinationStream, pino } from 'pino';
import type { Logger } from './logger.ts';

export function createJsonLogger(level: string, destination?: DestinationStream): Logger {
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    destination,
  );
}
