import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { run } from '../../test/harness/processes.ts';
import { benchFile, CLIENT_CORE, pinned } from './programs.ts';
import { cpuMicroseconds } from './usage.ts';

export function post(url, body, options) {
  return new Promise((resolve, reject) => {
    const headers = { 'content-type': 'application/json' };
    request(url, { method: 'POST', headers, ...options }, (response) => {
      text(response).then((answer) => resolve({ status: response.statusCode, answer }), reject);
    })
      .on('error', reject)
      .end(body);
  });
}

/** The AdmissionResponse to each review, asked one at a time. */
export async function responsesTo(server, reviews, stage = 'validate') {
  const agent = new Agent({ keepAlive: true, ca: server.ca });
  const responses = [];
  for (const { body } of reviews) {
    const { status, answer } = await post(server.urlFor(stage), body, { agent });
    if (status !== 200) throw new Error(`${server.url} answered ${status}: ${answer}`);
    responses.push(JSON.parse(answer).response);
  }
  agent.destroy();
  return responses;
}

export async function assertRight(server, workload, reviews) {
  const sample = reviews.slice(0, 200);
  const responses = await responsesTo(server, sample, workload.stage);
  const wrong = responses.find((response, position) => !workload.isRight(response, sample[position].app));
  if (wrong) throw new Error(`a wrong answer: ${JSON.stringify(wrong).slice(0, 1000)}`);
}

export const writePool = (workspace, reviews) => workspace.write('reviews', reviews.map(({ body }) => body).join('\n'));

/** Posts a pool of reviews over keep-alive TLS connections. Throws on an error, or on verdicts that are not all alike. */
export async function load(server, pool, { seconds, connections = 16, stage = 'validate' }) {
  const flags = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout=30s', '-s', benchFile('rig/reviews.lua')];
  const [program, ...args] = pinned(CLIENT_CORE, ['wrk', ...flags, server.urlFor(stage), '--', pool]);
  const cpuBefore = cpuMicroseconds(server.pid);
  const { code, stdout, stderr } = await run(program, args);
  if (code !== 0) throw new Error(`wrk failed: ${stderr}`);
  const { answered, allowed, failed, microseconds, p50, p99 } = JSON.parse(stdout.trim().split('\n').at(-1));
  if (failed > 0 || (allowed > 0 && allowed < answered)) {
    throw new Error(`of ${answered} reviews, ${failed} failed and ${allowed} were allowed`);
  }
  return {
    reviewsPerSecond: (answered / microseconds) * 1e6,
    p50Ms: p50 / 1000,
    p99Ms: p99 / 1000,
    cpuMicroseconds: (cpuMicroseconds(server.pid) - cpuBefore) / answered,
  };
}

/** Latency by Node's own client. wrk loses TLS connections on bodies of a megabyte, beside which a client's cost is small. */
export async function oneByOne(server, reviews, { seconds, stage }) {
  const agent = new Agent({ keepAlive: true, ca: server.ca });
  const samples = [];
  for (const endsAt = performance.now() + seconds * 1000; performance.now() < endsAt; ) {
    const startedAt = performance.now();
    const { status, answer } = await post(server.urlFor(stage), reviews[samples.length % reviews.length].body, {
      agent,
    });
    if (status !== 200) throw new Error(`${server.url} answered ${status}: ${answer}`);
    samples.push(performance.now() - startedAt);
  }
  agent.destroy();
  samples.sort((a, b) => a - b);
  const percentile = (share) => samples[Math.floor(samples.length * share)];
  return { p50Ms: percentile(0.5), p99Ms: percentile(0.99) };
}

/** Opens `count` connections and posts a review on each. One that misses its deadline gets a 5xx. */
export async function sendAtOnce(server, { reviews, count, stage = 'validate' }) {
  const bodies = reviews.map(({ body }) => Buffer.from(body));
  const startedAt = performance.now();
  const agent = new Agent({ keepAlive: true, ca: server.ca });
  const send = (_, position) =>
    post(server.urlFor(stage), bodies[position % bodies.length], { agent }).catch(asRefusal);
  const answers = await Promise.all(Array.from({ length: count }, send)).finally(() => agent.destroy());
  if (!server.running()) throw new Error(`the server ended:\n${server.output().slice(-2000)}`);
  const odd = answers.find(({ status }) => status !== 200 && status < 500);
  if (odd) throw new Error(`${server.url} answered ${odd.status}: ${odd.answer}`);
  const refused = answers.filter(({ status }) => status !== 200).length;
  if (refused === count) throw new Error(`no review was answered:\n${server.output().slice(-2000)}`);
  return { answered: count - refused, refused, seconds: (performance.now() - startedAt) / 1000 };
}

/** A 503 closes the connection, and a client that is still sending may notice that first. */
function asRefusal(error) {
  if (error.code === 'EPIPE' || error.code === 'ECONNRESET') return { status: 503 };
  throw error;
}
