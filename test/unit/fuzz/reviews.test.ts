import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { printable } from '../../../src/model/text.ts';
import { createApp } from '../../../src/server/app.ts';
import { silentLogger } from '../../../src/telemetry/logger.ts';
import { admissionReview, applyPatch, inventoryOf, testContext } from '../../../src/testing/index.ts';
import { seeded } from '../../harness/seeded.ts';
import { builtInCases, mutateText, mutateValue, seeds } from './mutations.ts';

const fieldsV1 = {
  'f:data': Object.fromEntries(Array.from({ length: 4 }, (_, key) => [`f:${'k'.repeat(9e3)}${key}`, {}])),
};
const managedFields = [{ manager: 'kubectl-client-side-apply', operation: 'Update', apiVersion: 'v1', fieldsV1 }];
const bloated = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', managedFields }, data: { a: 'b' } };

async function listen(app) {
  const server = createServer(app).listen(0, '127.0.0.1');
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return async (path, body) => {
    const target = { host: '127.0.0.1', port: server.address().port, path, method: 'POST', agent };
    const [response] = await once(request({ ...target, signal: AbortSignal.timeout(20_000) }).end(body), 'response');
    return { status: response.statusCode, answer: JSON.parse(await text(response)) };
  };
}

function mutant({ object, oldObject, write }, policies, random) {
  const old = oldObject ?? random.pick([undefined, object]);
  const review = JSON.parse(JSON.stringify(admissionReview(object, { ...write, oldObject: old, policies, uid: 'u' })));
  const parts = [review, review.request.object, review.request.object, review.request.oldObject];
  for (let left = 1 + random.below(3); left > 0; left--) mutateValue(random.pick(parts), random);
  return random.below(10) === 0 ? mutateText(JSON.stringify(review), random) : JSON.stringify(review);
}

function expectSound({ response }, body) {
  const sent = JSON.parse(Buffer.from(body).toString()).request;
  expect(response).toMatchObject({ uid: sent.uid, allowed: expect.any(Boolean) });
  // The API server drops a warning that holds a control character.
  expect(response.warnings?.map(printable)).toEqual(response.warnings);
  if (response.patch) applyPatch(sent.object, response);
}

test('a mutated review gets a verdict, or a 400 that says why', { timeout: 0 }, async () => {
  const cases = await builtInCases();
  const context = testContext();
  const { policies } = context.engine;
  const logged = [];
  const post = await listen(
    createApp({ context, logger: { ...silentLogger, error: (fields) => logged.push(fields) } }),
  );
  const runs = seeds(2_000);
  const counts = { 200: 0, 400: 0 };
  for (const seed of runs) {
    const random = seeded(seed);
    const path = random.pick(['/validate', '/validate', '/validate', '/validate', '/mutate', '/guard']);
    const found = path !== '/validate' && random.below(2) ? { object: bloated } : random.pick(cases);
    context.inventory = inventoryOf(found.objects ?? [], { policies });
    const body = mutant(found, policies, random);
    try {
      const { status, answer } = await post(path, body);
      if (status === 200) expectSound(answer, body);
      else expect([status, answer.error]).toEqual([400, expect.stringMatching(/not (a )?valid/)]);
      counts[status]++;
    } catch (cause) {
      throw new Error(`seed ${seed}: ${JSON.stringify(logged)} ${path} ${body.slice(0, 3000)}`, { cause });
    }
  }
  expect(Math.min(counts[200], counts[400])).toBeGreaterThanOrEqual(Math.floor(runs.length / 20));
});
