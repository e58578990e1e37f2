import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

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
