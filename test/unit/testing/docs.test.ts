import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kubevet } from '../../harness/kubevet.ts';

test.each(['webhook.test.ts', 'policies/Widget.yaml', 'policies/Widget.test.yaml'])(
  'docs/testing.md shows %s as it is',
  (file) => {
    expect(readFileSync('docs/testing.md', 'utf8')).toContain(readFileSync(`examples/test-suite/${file}`, 'utf8'));
  },
);

test('the example’s policy cases pass', async () => {
  expect(await kubevet(['test', 'examples/test-suite'])).toMatchObject({ code: 0 });
});
