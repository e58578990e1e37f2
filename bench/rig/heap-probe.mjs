// Preloaded into a server. After each full collection it writes the old generation's size to the file in its own URL.
import { writeFileSync } from 'node:fs';
import { constants, PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics } from 'node:v8';

const file = new URL(import.meta.url).searchParams.get('file');

new PerformanceObserver((list) => {
  if (!list.getEntries().some(({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR)) return;
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('new_'));
  writeFileSync(file, `${old.reduce((sum, space) => sum + space.space_used_size, 0) / 2 ** 20}\n`, { flag: 'a' });
}).observe({ entryTypes: ['gc'] });
