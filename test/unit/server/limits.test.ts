import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { Agent } from 'node:https';
import supertest from 'supertest';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { compilePolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';
import { createApp } from '../../../src/server/app.ts';
import { MAX_BODY_BYTES } from '../../../src/server/read-body.ts';
import { asFiles, ecdsaCertificate } from '../../harness/ecdsa.ts';
import { EXCESSIVE_REVIEWS, HEAP_CAP, withSelectors, withTerms, withValues } from '../../harness/excess.ts';
import { BIN } from '../../harness/kubevet.ts';
import { start, until } from '../../harness/processes.ts';
import { scratch } from '../../harness/scratch.ts';
import { reviewOf, widget, widgetContext } from './fixtures.ts';

const postTo = (app, body) => supertest(app).post('/validate').type('json').send(body);

test('one server with a capped heap refuses every excess, and goes on reviewing', async () => {
  const certificate = await ecdsaCertificate(['127.0.0.1']);
  const cwd = scratch({ ...asFiles(certificate), 'objects.json': widget() });
  const flags = ['serve', '--port=0', '--objects=objects.json', '--tls-dir=.'];
  const server = start(process.execPath, [HEAP_CAP, BIN, ...flags], { cwd });
  onTestFinished(() => server.stop());
  const port = await until('it to listen', () => /"port":(\d+)/.exec(server.output())?.[1]);
  const agent = new Agent({ keepAlive: true, ca: certificate.ca });
  const post = (body) => postTo(`https://127.0.0.1:${port}`, body).agent(agent).ca(certificate.ca);
  for (const { input, build, status, words } of EXCESSIVE_REVIEWS) {
    expect(await post(build()), input).toMatchObject({ status, text: expect.stringContaining(words) });
  }
  expect((await post(reviewOf())).body.response.allowed).toBe(true);
}, 120_000);

test.each([
  ['terms', withTerms, 200],
  ['values', withValues, 2_000],
  ['selectors', withSelectors, 100],
])('the limit on %s is judged, and one more is admitted unchecked', async (_, build, limit) => {
  const app = createApp({ context: widgetContext() });
  expect((await postTo(app, build(limit))).text).toContain('[selector/no-match]');
  expect((await postTo(app, build(limit + 1))).body.response).toMatchObject({
    allowed: true,
    warnings: [expect.stringContaining('[selector/unchecked]')],
  });
});

describe('an object with over 1,000 schema faults', () => {
  const text = { items: { type: 'string' } };
  const properties = {
    texts: text,
    alike: { anyOf: [text, { items: { type: 'number' } }] },
    code: { const: 'errors++;' },
  };
  const policy = { 'x-kubevet': { group: 'example.com', kind: 'Widget' }, properties: { spec: { properties } } };
  const engine = createEngine({ policies: compilePolicies([{ file: 'Widget.json', text: JSON.stringify(policy) }]) });
  const app = createApp({ context: { engine, inventory: new MemoryInventory([]) } });
  const numbers = (count) => Array(count).fill(1);
  async function answer(spec, oldSpec = undefined) {
    const update = oldSpec && { operation: 'UPDATE', oldObject: widget(oldSpec) };
    return (await postTo(app, reviewOf(widget(spec), update))).body.response;
  }

  test('is denied with the first', async () => {
    expect((await answer({ texts: numbers(1_000) })).status.message).toMatch(/^1000 problems/);
    expect((await answer({ texts: numbers(1_001) })).status.message).toMatch(/^2 problems.*texts\[0\].*over 1000/s);
  });

  test('passes when they are all in a branch that it does not need', async () => {
    expect((await answer({ alike: numbers(5_000), code: 'errors++;' })).allowed).toBe(true);
  });

  test('can be updated once stored, but an old fault does not hide them', async () => {
    expect((await answer({ texts: numbers(5_000), more: 1 }, { texts: numbers(5_000) })).allowed).toBe(true);
    expect((await answer({ texts: numbers(5_000) }, { texts: numbers(1) })).allowed).toBe(false);
  });
});

describe('while a review of the largest size is being read', () => {
  const server = createServer(createApp({ context: widgetContext() }));
  const announce = () => {
    const headers = { 'content-length': MAX_BODY_BYTES };
    const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', headers, agent: false };
    const call = request({ ...options, path: '/validate?timeout=30s' }).on('error', () => {});
    call.flushHeaders();
    return call;
  };
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    announce();
    await once(server, 'request');
  });
  afterAll(() => server.close().closeAllConnections());

  test('256 more wait, the next gets a 503, and small ones go ahead', async () => {
    const statuses = [];
    for (let sent = 0; sent < 257; sent++) announce().on('response', ({ statusCode }) => statuses.push(statusCode));
    await until('a refusal', () => statuses.length > 0);
    await postTo(server, reviewOf()).expect(200);
    expect(statuses).toEqual([503]);
  });
});
