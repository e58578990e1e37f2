// Preloaded into a server. It appends the old generation's size to the file in its own URL.
// It samples, since an observer of collections would run hundreds of times a second in the process being measured.
import { appendFileSync } from 'node:fs';
import { getHeapSpaceStatistics } from 'node:v8';

const SAMPLE_MS = 250;
const file = new URL(import.meta.url).searchParams.get('file');

setInterval(() => {
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('new_'));
  appendFileSync(file, `${old.reduce((sum, space) => sum + space.space_used_size, 0) / 2 ** 20}\n`);
}, SAMPLE_MS).unref();
