import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { benchFile } from './programs.ts';

function mebibytes(pid, field) {
  const [, kibibytes] = new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return kibibytes / 1024;
}

export const residentMiB = (pid) => mebibytes(pid, 'VmRSS');

/** The kernel's high-water mark, since the process began or since `forgetPeak`. */
export const peakMiB = (pid) => mebibytes(pid, 'VmHWM');

export const forgetPeak = (pid) => writeFileSync(`/proc/${pid}/clear_refs`, '5');

/** Over all threads, so garbage collection counts. */
export function cpuMicroseconds(pid) {
  const nanoseconds = (task) => Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanoseconds(task), 0) / 1000;
}

/** Node's flags for the probe, and the least that the old generation has held since the last call. */
export function heapProbe(workspace) {
  const file = workspace.write('heap.txt', '');
  let sizes = [];
  return {
    flags: ['--import', `${pathToFileURL(benchFile('rig/heap-probe.mjs'))}?${new URLSearchParams({ file })}`],
    liveMiB() {
      const seen = sizes.length;
      sizes = readFileSync(file, 'utf8').split('\n').filter(Boolean).map(Number);
      return sizes.length > seen ? Math.min(...sizes.slice(seen)) : undefined;
    },
  };
}
