import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readStreamText } from '../../../src/manifests/file-text.ts';
import { MAX_FILE_BYTES } from '../../../src/manifests/limits.ts';
import { scratch } from '../../harness/scratch.ts';
import { check, widget } from './fixtures.ts';

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=64' } };
const laughs = Array.from({ length: 40 }, (_, step) => `  a${step + 1}: &a${step + 1} [${Array(9).fill(`*a${step}`)}]`);

test.each([
  ['aliases that multiply', () => widget('a', '&a0 1') + laughs.join('\n'), 'aliases expand past'],
  ['nested brackets', () => widget('a', '['.repeat(4e6)), 'nested more'],
  ['nested dashes', () => widget('a', `\n  ${'- '.repeat(2e6)}a`), 'nested more'],
  ['nested maps', () => Array.from({ length: 2000 }, (_, depth) => `${' '.repeat(depth)}a:\n`).join(''), 'nested more'],
  ['nested JSON', () => '{"a":'.repeat(2e6), 'nested more'],
  ['a huge document', () => widget('a', `[${'1,'.repeat(5e6)}]`), 'longer than the limit of 8 MiB'],
])('%s are refused within a 64 MiB heap, and the next file is checked', async (_, build, reason) => {
  const { code, stdout } = await check({ 'a.yaml': build(), 'b.yaml': widget('b') }, ['a.yaml', 'b.yaml'], CAPPED);
  expect([code, stdout]).toEqual([2, expect.stringMatching(`error a.yaml:\\d+: .*${reason}`)]);
  expect(stdout).toContain('Checked 1 object');
});

test('a file past the limit is refused unread', async () => {
  const file = join(scratch({ 'a.yaml': '' }), 'a.yaml');
  truncateSync(file, MAX_FILE_BYTES + 1);
  expect(await check({}, [file], CAPPED)).toMatchObject({ code: 2, stdout: expect.stringContaining('256 MiB') });
});

test('an endless stream is refused at the limit', async () => {
  const chunk = Buffer.alloc(2 ** 20);
  async function* endless() {
    for (;;) yield chunk;
  }
  await expect(readStreamText(endless())).rejects.toThrow('256 MiB');
});

test('a List of 20,000 objects with findings fits in a 64 MiB heap', async () => {
  const item = (position) => `- ${widget(`w${position}`, position % 1000 ? 1 : '[]').replace(/\n(?!$)/g, '\n  ')}`;
  const list = `apiVersion: v1\nitems:\n${Array.from({ length: 20_000 }, (_, position) => item(position)).join('')}kind: List\n`;
  expect((await check({ 'a.yaml': list }, ['a.yaml'], CAPPED)).stdout).toContain('Checked 20000 objects: 20 denials');
});
