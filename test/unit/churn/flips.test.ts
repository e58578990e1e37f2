import { expect, test } from 'vitest';
import { WriteHistory } from '../../../src/checks/churn/write-history.ts';
import { configMap, objectOf, reviewer } from './fixtures.ts';

const FLIP = 'kubevet_churn_flips_total churn/flux-two-owners';
const MINUTE = 60_000;

function ownedBy(owner, metadata = {}) {
  const labels = { 'kustomize.toolkit.fluxcd.io/name': owner, 'kustomize.toolkit.fluxcd.io/namespace': 'flux' };
  return configMap({ uid: 'one', labels, ...metadata });
}

function watcher(setup) {
  const { judge, clock, counted } = reviewer(setup);
  let version = 0;
  async function move(from, to, { after = MINUTE, dryRun = false, retry = false, uid = 'one' } = {}) {
    clock.now += after;
    const oldObject = ownedBy(from, { uid, resourceVersion: `${retry ? version : ++version}` });
    return (await judge(ownedBy(to, { uid }), { oldObject, dryRun })).map(({ message }) => message);
  }
  return { move, counted };
}

test('A, B, A warns, names both owners and is counted, as is each flip after it', async () => {
  const { move, counted } = watcher();
  expect(await move('a', 'b')).toEqual([]);
  expect(counted).toEqual([]);
  expect(await move('b', 'a')).toEqual([expect.stringContaining('flux/a and flux/b')]);
  expect(await move('a', 'b')).toEqual([expect.stringContaining('flux/b and flux/a')]);
  expect(counted).toEqual([FLIP, FLIP]);
});

test('A, B, C is two moves', async () => {
  const { move } = watcher();
  expect([...(await move('a', 'b')), ...(await move('b', 'c'))]).toEqual([]);
});

test('a dry run is neither remembered nor counted', async () => {
  const { move, counted } = watcher();
  await move('a', 'b', { dryRun: true });
  expect(await move('b', 'a')).toEqual([]);
  expect(await move('a', 'b', { dryRun: true })).toEqual([]);
  expect(counted).toEqual([]);
});

test('a write that is tried again is the same write', async () => {
  const { move, counted } = watcher();
  await move('a', 'b');
  expect(await move('a', 'b', { retry: true })).toEqual([]);
  expect(await move('a', 'b', { after: 50 })).toEqual([]);
  await move('b', 'a');
  expect(await move('b', 'a', { retry: true })).toHaveLength(1);
  expect(counted).toEqual([FLIP]);
});

test('a handover that something else keeps refusing is no flip', async () => {
  const { move } = watcher();
  await move('a', 'b');
  expect(await move('a', 'b')).toEqual([]);
});

test('a return hours later, or of a new object with the name, is a move', async () => {
  const { move } = watcher();
  await move('a', 'b');
  expect(await move('b', 'a', { uid: 'two' })).toEqual([]);
  expect(await move('b', 'a', { after: 121 * MINUTE })).toEqual([]);
});

test('the rate rests on other namespaces, so it needs the right to list there', async () => {
  const objects = ['a', 'b'].map((name) =>
    objectOf(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      { name, namespace: 'flux' },
      { spec: { interval: '1m' } },
    ),
  );
  for (const allowed of [true, false]) {
    const { move } = watcher({ objects, access: { canList: async () => allowed } });
    await move('a', 'b');
    expect((await move('b', 'a'))[0].includes('120 writes an hour')).toBe(allowed);
  }
});

test('the history keeps the 10,000 objects written last', () => {
  const history = new WriteHistory(() => 0);
  const write = (number) => ({ subject: `object-${number}`, resourceVersion: undefined });
  for (let number = 0; number <= 10_000; number++) history.handOver(write(number), 'a', 'b');
  expect(history.handOver(write(1), 'b', 'a')).toBe('flip');
  expect(history.handOver(write(0), 'b', 'a')).toBe('move');
});

test('writes are counted once each, for an hour', () => {
  let now = 0;
  const history = new WriteHistory(() => now);
  const count = (resourceVersion) => history.count({ subject: 'one', resourceVersion });
  expect([count('1'), count('1'), count('2')]).toEqual([1, 1, 2]);
  now = 60 * MINUTE;
  expect(count('3')).toBe(1);
});
