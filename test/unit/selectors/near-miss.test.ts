import { expect, test } from 'vitest';
import { inventoryOf } from '../../../src/testing/index.ts';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { judge } from './judge.ts';

const WANTED = { app: 'checkout', tier: 'web' };
const inOther = (object) => ({ ...object, metadata: { ...object.metadata, namespace: 'other' } });

test.each([
  [service('near', { app: 'checkout', tier: 'db' }), 'Service near, has tier=db', 'label Service near with tier=web'],
  [service('near', { app: 'checkout' }), 'has no label tier', 'label Service near with tier=web'],
  [service('near', { app: 'chekout', tier: 'web' }), 'has app=chekout', 'Label Service near with app=checkout'],
  [service('near', { app: 'checkout', teir: 'web' }), 'has teir=web, under another key', 'or select teir=web'],
  [service('near', { app: 'Checkout', tier: 'web' }), 'differs in letter case', 'or select app=Checkout'],
  [inOther(service('near', WANTED)), 'matches but is in namespace other', 'add other to spec.namespaceSelector'],
  [
    service('checkout', { tier: 'web' }),
    'selectors match labels, not names',
    'Label Service checkout with app=checkout',
  ],
  [service('near', {}, { selector: WANTED }), 'has those labels in spec.selector', 'Add them to the metadata.labels'],
])(
  'near miss %#: the message gives the field, the selector, the place, the difference and the fix',
  async (near, fault, fix) => {
    const objects = [service('far', { app: 'cart', tier: 'db' }), near];
    const [finding] = await judge(monitor('shop', WANTED), { objects });
    expect(finding.message).toContain('spec.selector (app=checkout,tier=web) matches no Service in namespace default.');
    expect(finding.message).toContain(fault);
    expect(finding.fix).toContain(fix);
  },
);

test('an object without the label is named when it is nearly alone, and not when it is one of many', async () => {
  const unlabelled = ['a', 'b', 'c', 'd'].map((name) => service(name, {}));
  const messageBeside = async (objects) => (await judge(monitor('shop', { app: 'shop' }), { objects }))[0].message;
  expect(await messageBeside(unlabelled.slice(0, 1))).toContain('The nearest, Service a, has no label app');
  expect(await messageBeside(unlabelled)).not.toContain('nearest');
});

test('the likeliest of 20,000 candidates is found, reading few of them', async () => {
  const objects = Array.from({ length: 20_000 }, (_, n) => instance(`logs-${n}`, `team-${n}-logs`));
  const inventory = inventoryOf(objects);
  await judge(agent('warm', 'nothing'), { inventory });
  let reads = 0;
  for (const { metadata } of objects) {
    const value = metadata.labels.agent;
    Object.defineProperty(metadata.labels, 'agent', { enumerable: true, get: () => ++reads && value });
  }
  const [{ message }] = await judge(agent('main', 'team-17345-lgos'), { inventory });
  expect(message).toContain('LogsInstance logs-17345');
  expect(reads).toBeGreaterThan(0);
  expect(reads).toBeLessThan(1000);
});
