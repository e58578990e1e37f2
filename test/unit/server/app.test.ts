import { once } from 'node:events';
import supertest from 'supertest';
import { describe, expect, test } from 'vitest';
import { deriveTokens } from '../../../src/certs/derive-tokens.ts';
import { DryRunMemory } from '../../../src/inventory/dry-run-memory.ts';
import { createApp } from '../../../src/server/app.ts';
import { recordingLogger, reviewOf, widget, widgetContext } from './fixtures.ts';

const context = widgetContext();
const client = (options = {}) => supertest(createApp({ context, ...options }));
const withCheck = (run, stage = 'validate') => ({
  ...context,
  engine: { ...context.engine, checks: [{ stage, needs: [], interests: [], run }] },
});

describe('verdicts', () => {
  test('a denial is an HTTP 200 that names the field and the rule', async () => {
    const { body } = await client()
      .post('/validate')
      .send(reviewOf(widget({})))
      .expect(200);
    expect(body).toMatchObject({
      apiVersion: 'admission.k8s.io/v1',
      kind: 'AdmissionReview',
      response: { uid: 'u-1', allowed: false, status: { code: 403, reason: 'Forbidden' } },
    });
    expect(body.response.status.message).toMatch(/spec\.owner.*\[schema\/required]/);
  });

  test('warn mode admits it with a warning', async () => {
    const warning = { ...context, engine: { ...context.engine, settings: { mode: 'warn' } } };
    const { body } = await client({ context: warning })
      .post('/validate')
      .send(reviewOf(widget({})));
    expect(body.response).toEqual({ uid: 'u-1', allowed: true, warnings: [expect.stringContaining('spec.owner')] });
  });

  test('a patch comes as base64 JSON Patch', async () => {
    const patch = [{ op: 'remove', path: '/spec/owner' }];
    const patching = withCheck(() => ({ violations: [], patch }), 'mutate');
    const { body } = await client({ context: patching }).post('/mutate').send(reviewOf());
    expect(body.response.patchType).toBe('JSONPatch');
    expect(JSON.parse(atob(body.response.patch))).toEqual(patch);
  });

  test('a deletion passes', async () => {
    const deletion = reviewOf(null, { operation: 'DELETE', oldObject: widget({}) });
    expect((await client().post('/validate').send(deletion)).body.response.allowed).toBe(true);
  });

  test('an internal error is a 500, never a denial, and its message stays out of the log', async () => {
    const logger = recordingLogger();
    const failing = withCheck(({ object }) => {
      throw new TypeError(`cannot read ${object.spec.owner}`);
    });
    const response = await client({ context: failing, logger })
      .post('/validate')
      .send(reviewOf(widget({ owner: 'hunter2' })))
      .expect(500);
    expect(logger.lines).toMatchObject([{ level: 'error', error: 'TypeError' }]);
    expect(JSON.stringify([logger.lines, response.body])).not.toContain('hunter2');
  });

  test('a check that waits is cut off by a deadline taken from ?timeout', async () => {
    const waiting = withCheck(async ({ admission }) => {
      await once(admission.deadline.signal, 'abort');
      return { violations: [] };
    });
    // With no parameter the deadline is 8.5 s.
    await client({ context: waiting }).post('/validate?timeout=1s').send(reviewOf()).timeout(5000).expect(200);
  });
});

describe('path tokens', () => {
  const tokens = deriveTokens('seed');
  const siblings = new DryRunMemory();
  const guarded = () => client({ tokens: () => tokens, context: { ...context, siblings } });

  test.each(['validate', 'mutate', 'guard', 'peers'])('/%s takes its own token and no other', async (path) => {
    const body = path === 'peers' ? { user: 'dev', viewId: 'Widget' } : reviewOf();
    const others = Object.values({ ...tokens, [path]: deriveTokens('other')[path] });
    for (const token of ['', 'é'.repeat(32), tokens[path].slice(1), ...others]) {
      await guarded()
        .post(`/${path}/${encodeURIComponent(token)}`)
        .send(body)
        .expect(401);
    }
    await guarded().post(`/${path}/${tokens[path]}`).send(body).expect(200);
  });

  test('a peer hears of one user’s dry runs only', async () => {
    const entry = { namespace: 'team', name: 'w', labels: { a: 'b' } };
    siblings.remember('dev', 'Widget', entry);
    const ask = (user) => guarded().post(`/peers/${tokens.peers}`).send({ user, viewId: 'Widget' });
    await ask('dev').expect(200, [entry]);
    await ask('someone').expect(200, []);
    await ask({ toString: 1 }).expect(400);
  });

  test('without tokens there is no /peers', () => client().post('/peers').send({}).expect(404));
  test('probes need none', () => guarded().get('/healthz').expect(200));
  test('a path that is badly encoded gets a 400', () => guarded().post('/validate/%E0%A4%A').expect(400));
});

test('a replica that is not ready is still alive, and still answers', async () => {
  let ready = false;
  const server = client({ ready: () => ready });
  await server.get('/readyz').expect(503);
  await server.get('/healthz').expect(200);
  await server.post('/validate').send(reviewOf()).expect(200);
  ready = true;
  await server.get('/readyz').expect(200);
});

test('metrics count by rule, and the log names the object without its content', async () => {
  const logger = recordingLogger();
  const server = client({ logger });
  await server.post('/validate').send(reviewOf(widget({ password: 'hunter2' }, { name: 'checkout' })));
  await server.post('/validate').send(reviewOf());
  await server.post('/validate').send({});
  const { text } = await server.get('/metrics').expect(200);
  expect(text).toContain('kubevet_findings_total{rule="schema/required",severity="deny"} 1');
  expect(text).toContain('kubevet_review_duration_seconds_count{stage="validate",decision="denied"} 1');
  expect(text).toContain('kubevet_review_duration_seconds_count{stage="validate",decision="allowed"} 1');
  expect(text).toContain('kubevet_http_errors_total{code="400"} 1');
  expect(text).not.toMatch(/checkout|team/);
  expect(logger.lines).toMatchObject([{ message: 'denied', name: 'checkout', namespace: 'team', user: 'dev' }]);
  expect(JSON.stringify(logger.lines)).not.toContain('hunter2');
});
