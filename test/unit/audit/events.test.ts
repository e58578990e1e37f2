import { expect, test } from 'vitest';
import { EventPoster } from '../../../src/audit/event-poster.ts';
import { ApiError } from '../../../src/cluster/api-client.ts';

const MINUTE = 60_000;
const subject = (name = 'web') => ({ apiVersion: 'v1', kind: 'Service', namespace: 'shop', name, uid: `uid-${name}` });
const finding = (text = 'It matches nothing.') => ({
  rule: 'selector/no-match',
  severity: 'warn',
  path: 'spec.selector',
  text,
});

function setUp() {
  const world = { now: 0, failure: undefined };
  const written = [];
  const apply = async (_path, event) => {
    if (world.failure) throw world.failure;
    written.push(event);
  };
  const poster = new EventPoster({ apply }, () => world.now);
  /** The Events of one turn, this much later. */
  async function after(ms) {
    world.now += ms;
    await poster.post(new AbortController().signal);
    return written.splice(0);
  }
  return { poster, after, world };
}

test('a finding that clears within a moment, as during an install, makes no Event', async () => {
  const { poster, after } = setUp();
  poster.found(subject(), [finding()]);
  expect(await after(1_000)).toEqual([]);
  poster.found(subject(), []);
  expect(await after(60 * MINUTE)).toEqual([]);
});

test('a lasting finding is one Event, renewed well within the hour that it is kept', async () => {
  const { poster, after } = setUp();
  poster.found(subject(), [finding()]);
  const [first] = await after(2_000);
  expect(first).toMatchObject({ type: 'Warning', reason: 'SelectorNoMatch', count: 1, involvedObject: subject() });
  poster.found(subject(), [finding()]);
  expect(await after(5 * MINUTE)).toEqual([]);
  for (const count of [2, 3]) {
    expect(await after(25 * MINUTE)).toMatchObject([
      { metadata: first.metadata, firstTimestamp: first.firstTimestamp, count },
    ]);
  }
});

test('new wording updates the Event, and the end of the finding adds one Normal Event', async () => {
  const { poster, after } = setUp();
  poster.found(subject(), [finding()]);
  const [{ metadata }] = await after(2_000);
  poster.found(subject(), [finding('The nearest is web.')]);
  expect(await after(2_000)).toMatchObject([{ metadata, message: 'The nearest is web.' }]);
  poster.found(subject(), []);
  expect(await after(2_000)).toMatchObject([{ type: 'Normal', reason: 'Resolved' }]);
  expect(await after(60 * MINUTE)).toEqual([]);
});

test('two findings of one rule at one field are two Events', async () => {
  const { poster, after } = setUp();
  poster.found(subject(), [finding('One.'), finding('Two.')]);
  expect(new Set((await after(2_000)).map(({ metadata }) => metadata.name)).size).toBe(2);
});

test('an object that is deleted is not called resolved', async () => {
  const { poster, after } = setUp();
  poster.found(subject(), [finding()]);
  await after(2_000);
  poster.dropped(subject());
  expect(await after(60 * MINUTE)).toEqual([]);
});

test('a backlog is written a little at a time, behind the latest change', async () => {
  const { poster, after } = setUp();
  for (let at = 0; at < 500; at++) poster.found(subject(`old${at}`), [finding()]);
  poster.found(subject('latest'), [finding()]);
  const turn = await after(2_000);
  expect(turn).toHaveLength(10);
  expect(turn[0].involvedObject.name).toBe('latest');
});

test.each([
  [503, 20_000, 1],
  [403, 20_000, 0],
  [403, 25 * MINUTE, 1],
])('after a %i, %i ms later, it is written %i times', async (status, ms, times) => {
  const { poster, after, world } = setUp();
  poster.found(subject(), [finding()]);
  world.failure = new ApiError(status, 'events "kubevet.0a1b" failed');
  await expect(after(2_000)).rejects.toThrow(/^events failed$/);
  world.failure = undefined;
  expect(await after(ms)).toHaveLength(times);
});
