import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A scratch folder, and the processes to stop when the work in it ends, however it ends. */
export async function inWorkspace(work) {
  const dir = mkdtempSync(join(tmpdir(), 'kubevet-bench-'));
  const running = [];
  let files = 0;
  try {
    return await work({
      dir,
      write(name, text) {
        const file = join(dir, `${files++}-${name}`);
        writeFileSync(file, text);
        return file;
      },
      own(stoppable) {
        running.push(stoppable);
        return stoppable;
      },
    });
  } finally {
    for (const each of running.reverse()) await each.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}
