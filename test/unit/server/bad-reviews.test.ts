import fc from 'fast-check';
import supertest from 'supertest';
import { afterEach, describe, expect, test } from 'vitest';
import { createApp } from '../../../src/server/app.ts';
import { MAX_COLLECTIONS, MAX_DEPTH } from '../../../src/server/json-shape.ts';
import { MAX_BODY_BYTES } from '../../../src/server/read-body.ts';
import { reviewOf, widget, widgetContext } from './fixtures.ts';

const app = createApp({ context: widgetContext() });
const post = (body, path = '/validate') =>
  supertest(app)
    .post(path)
    .type('json')
    .send(typeof body === 'string' ? body : JSON.stringify(body));
const changed = (changes) => reviewOf(widget(), changes);
const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;

afterEach(async () => {
  expect((await post(reviewOf())).body.response, 'the server carries on').toEqual({ uid: 'u-1', allowed: true });
});

describe.each(['/validate', '/mutate', '/guard'])('%s answers 400 and says why', (path) => {
  test.each([
    ['an empty body', '', 'not valid JSON'],
    ['text', 'hello', 'not valid JSON'],
    ['a truncated review', JSON.stringify(reviewOf()).slice(0, -20), 'not valid JSON'],
    ['a list', [], 'must be a JSON object'],
    ['a bare object', widget(), 'kind must be AdmissionReview'],
    ['v1beta1', { ...reviewOf(), apiVersion: 'admission.k8s.io/v1beta1' }, 'apiVersion must be admission.k8s.io/v1'],
    ['no request', { ...reviewOf(), request: null }, 'request must be an object'],
    ['no uid', changed({ uid: undefined }), 'request.uid is required'],
    ['a numeric uid', changed({ uid: 7 }), 'request.uid must be a string'],
    ['an unknown operation', changed({ operation: 'PATCH' }), 'request.operation must be'],
    ['dryRun as text', changed({ dryRun: 'false' }), 'request.dryRun must be true or false'],
    ['no object', changed({ object: null }), 'request.object is not a Kubernetes object'],
    ['labels as a list', reviewOf(widget({}, { labels: ['a'] })), 'metadata.labels'],
    ['false as the old object', changed({ oldObject: false }), 'request.oldObject is not a Kubernetes object'],
    ['options as text', changed({ options: 'helm' }), 'request.options must be an object'],
    ['a user as text', changed({ userInfo: 'dev' }), 'request.userInfo must be an object'],
    ['groups as text', changed({ userInfo: { groups: 'devs' } }), 'groups must be a list of strings'],
    ['extra as a list', changed({ userInfo: { extra: [] } }), 'request.userInfo.extra must be an object'],
    ['endless nesting', JSON.stringify(reviewOf(widget('X'))).replace('"X"', nested(100_000)), 'nests over 500'],
  ])('for %s', async (_, body, reason) => {
    const response = await post(body, path).expect(400);
    expect(response.body.error).toContain(reason);
  });
});

test('a syntax error does not quote the body', async () => {
  const response = await post('{"data":{"password":hunter2hunter2hunter2}}').expect(400);
  expect(response.text).not.toContain('hunter2');
});

test('a review of 7 MiB is answered, and one byte more gets a 413', async () => {
  await post(JSON.stringify(reviewOf()).padEnd(MAX_BODY_BYTES)).expect(200);
  const response = await post(JSON.stringify(reviewOf()).padEnd(MAX_BODY_BYTES + 1)).expect(413);
  expect(response.body.error).toBe('the body is over the limit of 7 MiB');
});

test('nesting counts brackets outside strings alone', async () => {
  const withSpec = (json) => JSON.stringify(reviewOf(widget({ free: 'X' }))).replace('"X"', json);
  await post(withSpec(nested(MAX_DEPTH - 4))).expect(200);
  await post(withSpec(nested(MAX_DEPTH - 3))).expect(400);
  await post(withSpec(JSON.stringify(`"${'[{'.repeat(MAX_DEPTH)}`))).expect(200);
  await post(withSpec(`[${JSON.stringify(`${'}]'.repeat(MAX_DEPTH)}\\`)},${nested(MAX_DEPTH)}]`)).expect(400);
});

test('a body of more maps and lists than memory allows gets a 413', async () => {
  const response = await post(reviewOf(widget({ free: Array(MAX_COLLECTIONS).fill({}) }))).expect(413);
  expect(response.body.error).toBe('the body has over 750000 maps and lists');
});

test('a body with no declared length gets a 413 too', async () => {
  const request = supertest(app).post('/validate').type('json');
  for (let mib = 0; mib < 12; mib++) request.write(' '.repeat(2 ** 20));
  await request.expect(413);
});

test('any value in any field gets a verdict or a 400', async () => {
  const fields = Object.keys({ ...reviewOf().request, options: 0, dryRun: 0, subResource: 0 });
  const metadata = ['name', 'namespace', 'labels', 'annotations', 'managedFields', 'ownerReferences', 'generateName'];
  const reviews = fc.oneof(
    fc.tuple(fc.constantFrom(...fields), fc.jsonValue()).map(([field, value]) => changed({ [field]: value })),
    fc
      .tuple(fc.constantFrom(...metadata), fc.jsonValue())
      .map(([key, value]) => reviewOf(widget({}, { [key]: value }))),
  );
  const property = fc.asyncProperty(reviews, fc.constantFrom('/validate', '/mutate', '/guard'), async (body, path) => {
    expect([200, 400]).toContain((await post(body, path)).status);
  });
  await fc.assert(property, { seed: 6, numRuns: 400 });
});
