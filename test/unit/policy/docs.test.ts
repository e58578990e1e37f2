import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kubevet } from '../../harness/kubevet.ts';

test.each(['Backup.yaml', 'Backup.test.yaml'])('docs/policies.md shows %s as it is', (file) => {
  expect(readFileSync('docs/policies.md', 'utf8')).toContain(readFileSync(`examples/policies/${file}`, 'utf8'));
});

test('the cases of its walk-through pass', async () => {
  expect(await kubevet(['test', 'examples/policies'])).toMatchObject({ code: 0 });
});
