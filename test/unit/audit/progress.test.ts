import { afterEach, expect, test, vi } from 'vitest';
import { ProgressLine } from '../../../src/cli/progress-line.ts';

afterEach(() => vi.useRealTimers());

test('a terminal gets one line that fits, and is left clean', () => {
  const written = [];
  const progress = new ProgressLine({ isTTY: true, columns: 11, write: (text) => written.push(text) });
  progress.show('Auditing ServiceMonitor');
  progress.end();
  expect(written).toEqual(['\r\u001b[KAuditin...', '\r\u001b[K']);
});

test('a log gets a plain line every two seconds', () => {
  vi.useFakeTimers();
  const written = [];
  const progress = new ProgressLine({ write: (text) => written.push(text) });
  for (let second = 0; second < 5; second++, vi.advanceTimersByTime(1_000)) progress.show(`at ${second}`);
  progress.end();
  expect(written).toEqual(['at 2\n', 'at 4\n']);
});
