import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { covers, OVERLAP_MS } from '../../../src/certs/certificate.ts';
import { FolderSource, issueIntoFolder } from '../../../src/certs/folder-source.ts';
import { packagePath } from '../../../src/policy/package-root.ts';
import { asFiles, ecdsaCertificate } from '../../harness/ecdsa.ts';
import { run } from '../../harness/processes.ts';
import { scratch } from '../../harness/scratch.ts';

const [first, second] = await Promise.all([0, 1].map(() => ecdsaCertificate(['localhost'])));

test('cert-scripts/issue.sh issues once, with a private key file', async () => {
  const folder = join(scratch(), 'my tls');
  const issue = () => run(packagePath('cert-scripts/issue.sh'), [folder, 'kubevet.kubevet.svc']);
  expect((await issue()).code).toBe(0);
  const [issued] = await new FolderSource(folder).load();
  expect(covers(issued, 'kubevet.kubevet.svc')).toBe(true);
  expect(statSync(join(folder, 'tls.key')).mode & 0o077).toBe(0);
  expect(await issue()).toMatchObject({ code: 2, stderr: expect.stringContaining('Nothing was changed') });
  expect(readFileSync(join(folder, 'tls.key'), 'utf8')).toBe(issued.key);
});

test('a folder with some of the files is left alone, and the error names the missing one', async () => {
  const folder = scratch({ 'tls.key': first.key });
  expect(await issueIntoFolder(folder, ['localhost'])).toBe(false);
  expect(readdirSync(folder)).toEqual(['tls.key']);
  await expect(new FolderSource(folder).load()).rejects.toThrow(/tls\.crt/);
});

test.each([
  [{ key: second.key }, 'localhost', 'the key does not belong to the certificate'],
  [{ ca: second.ca }, 'localhost', 'no certificate in ca.crt signed tls.crt'],
  [{ cert: 'text' }, 'localhost', 'tls.crt holds no PEM certificate'],
  [{}, 'kubevet.kubevet.svc', 'it is not valid for kubevet.kubevet.svc'],
])('files that the API server would not accept are refused (%#)', async (changes, host, reason) => {
  const folder = scratch(asFiles({ ...first, ...changes }));
  await expect(new FolderSource(folder, { host }).load()).rejects.toThrow(reason);
});

test.each([
  ['absent', {}],
  ['empty, as some issuers leave it', { 'ca.crt': '' }],
])('the certificate itself is trusted when ca.crt is %s', async (_, files) => {
  const folder = scratch({ 'tls.crt': first.cert, 'tls.key': first.key, ...files });
  expect(await new FolderSource(folder).load()).toEqual([{ ...first, ca: first.cert }]);
});

test.each([
  ['a byte order mark and CRLF', { 'ca.crt': `\uFEFF${first.ca.replaceAll('\n', '\r\n')}` }, first.ca],
  ['a key beside the CA', { 'ca.crt': second.key + first.ca }, first.ca],
  ['a key beside the certificate', { 'tls.crt': first.cert + first.key, 'ca.crt': '' }, first.cert],
])('the CA that is published is clean of %s', async (_, files, published) => {
  const [{ ca }] = await new FolderSource(scratch({ ...asFiles(first), ...files })).load();
  expect(ca).toBe(published);
});

test('a certificate from a replaced CA stays on offer for the overlap', async () => {
  const folder = scratch(asFiles(first));
  let now = 0;
  const source = new FolderSource(folder, { now: () => now });
  expect(await source.load()).toEqual([first]);
  for (const [name, text] of Object.entries(asFiles(second))) writeFileSync(join(folder, name), text);
  expect(await source.load()).toEqual([second, first]);
  now += OVERLAP_MS;
  expect(await source.load()).toEqual([second]);
});
