import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { asFiles, ecdsaCertificate } from '../../harness/ecdsa.ts';
import { BIN, kubevet } from '../../harness/kubevet.ts';
import { freePort, start, until } from '../../harness/processes.ts';
import { scratch } from '../../harness/scratch.ts';
import { reviewOf, widget, widgetPolicy } from './fixtures.ts';

const [first, second] = await Promise.all([0, 1].map(() => ecdsaCertificate(['127.0.0.1'])));
const REVIEW = JSON.stringify(reviewOf(widget({ owner: 'me' })));
const FLAGS = ['serve', '--port=0', '--objects=objects.json', '--tls-dir=.', '--policies=policies'];
const env = { ...process.env, KUBERNETES_SERVICE_HOST: '' };

const folderWith = (files) =>
  scratch({ ...asFiles(first), 'objects.json': widget(), 'policies/Widget.yaml': widgetPolicy().text, ...files });

async function serve(flags = [], files = {}) {
  const cwd = folderWith(files);
  const server = start(process.execPath, [BIN, ...FLAGS, ...flags], { cwd, env });
  onTestFinished(() => server.stop());
  const port = await until('it to listen', () => /"port":(\d+)/.exec(server.output())?.[1]);
  const open = (path, options) => request({ host: '127.0.0.1', port, path, ca: first.ca, agent: false, ...options });
  async function answerTo(call) {
    const [response] = await once(call, 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return {
    ...server,
    open,
    answerTo,
    get: (path, options) => answerTo(open(path, options).end()),
    post: (options) => answerTo(open('/validate', { method: 'POST', ...options }).end(REVIEW)),
    write: (name, content) => writeFileSync(join(cwd, name), content),
  };
}

describe('start-up stops with exit code 2', () => {
  async function refusal(args, files) {
    const { code, stderr } = await kubevet(args, { cwd: folderWith(files), env });
    expect(code).toBe(2);
    expect(stderr, 'no stack trace').not.toMatch(/^\s+at /m);
    return stderr;
  }

  test('on an invalid policy, naming the file, the field and the reason', async () => {
    const policy = 'x-kubevet: { group: example.com, kind: Widget, scope: Global }';
    expect(await refusal(FLAGS, { 'policies/Bad.yaml': policy })).toMatch(
      /policies\/Bad\.yaml: x-kubevet\.scope .*Namespaced.*Cluster/,
    );
  });

  test.each([
    [['serve', '--tls-dir=.'], 'serve needs an inventory'],
    [['serve', '--objects=objects.json'], 'a place for its certificate'],
    [['serve', '--kubeconfig=k', '--tls-dir=.', '--register'], '--register needs --url'],
    [['serve', '--kubeconfig=k', '--secret=s'], 'need --namespace'],
    [['serve', '--kubeconfig=absent', '--tls-dir=.'], 'cannot read the kubeconfig'],
    [[...FLAGS, '--port=http'], 'whole number from 0 to 65535'],
    [[...FLAGS, '--client-ca=objects.json'], 'cannot use --client-ca objects.json'],
  ])('on %j', async (args, reason) => {
    expect(await refusal(args)).toContain(reason);
  });

  test('when the cluster does not answer', async () => {
    const kubeconfig = {
      'current-context': 'c',
      clusters: [{ name: 'c', cluster: { server: `https://127.0.0.1:${await freePort()}` } }],
      contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
      users: [{ name: 'u', user: {} }],
    };
    const args = ['serve', '--kubeconfig=kubeconfig', '--namespace=kubevet', '--secret=kubevet'];
    expect(await refusal(args, { kubeconfig })).toContain('cannot start from the cluster: connect ECONNREFUSED');
  });
});

test('keeps idle connections for longer than the API server does', async () => {
  const { headers } = await (await serve()).post({ agent: new Agent({ keepAlive: true }) });
  expect(Number(/timeout=(\d+)/.exec(headers['keep-alive'])[1])).toBeGreaterThan(90);
});

test('uploads that are cut off give their room back', async () => {
  const server = await serve();
  for (let upload = 0; upload < 4; upload++) {
    const call = server.open('/validate', { method: 'POST', headers: { 'content-length': 3 * 2 ** 20 } });
    await new Promise((sent) => call.on('error', () => {}).write('{"kind":', sent));
    call.destroy();
  }
  const large = server.open('/validate', { method: 'POST' }).end(REVIEW.padEnd(7 * 2 ** 20));
  expect((await server.answerTo(large)).status).toBe(200);
});

test('after SIGTERM it is unready, serves on, finishes what is in flight and exits with 0', async () => {
  const server = await serve(['--shutdown-delay=3']);
  const slow = server.open('/validate', { method: 'POST', headers: { 'content-length': REVIEW.length } });
  await new Promise((sent) => slow.write(REVIEW.slice(0, 10), sent));
  const exited = server.stop('SIGTERM');
  await until('it to be unready', async () => (await server.get('/readyz')).status === 503);
  const draining = await server.post({ agent: new Agent({ keepAlive: true }) });
  expect(draining).toMatchObject({ status: 200, headers: { connection: 'close' } });
  await until('the port to close', () =>
    server.get('/healthz').then(
      () => false,
      () => true,
    ),
  );
  expect((await server.answerTo(slow.end(REVIEW.slice(10)))).status).toBe(200);
  expect(await exited).toBe(0);
});

test('takes up new certificates and policies, and survives broken ones', async () => {
  const server = await serve();
  server.write('tls.crt', 'half written');
  server.write('policies/Widget.yaml', 'x-kubevet: [');
  await until('both complaints', () =>
    ['reload the certificate', 'last good set'].every((line) => server.output().includes(line)),
  );
  expect((await server.post()).body).toContain('"allowed":true');
  for (const [name, content] of Object.entries(asFiles(second))) server.write(name, content);
  server.write('policies/Widget.yaml', widgetPolicy('size').text);
  await until('both to be in use', async () => (await server.post({ ca: second.ca })).body.includes('spec.size'));
  for (const line of server.output().trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
});
