import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { run } from '../harness/processes.ts';

const ROOT = new URL('../../', import.meta.url);

test('the README quotes what the demo prints', async () => {
  const { code, stdout, stderr } = await run('npx', ['tsx', 'scripts/demo.ts'], { cwd: fileURLToPath(ROOT) });
  expect(code, stderr).toBe(0);
  const [, quoted] = /```console\n(.*?)```/s.exec(readFileSync(new URL('README.md', ROOT), 'utf8'));
  expect(stdout.trim()).toBe(quoted.trim());
});
