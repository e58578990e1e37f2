import { expect, test } from 'vitest';
import { EngineReloader } from '../../../src/review/engine-reloader.ts';
import { PrometheusMetrics } from '../../../src/telemetry/prometheus-metrics.ts';
import { recordingLogger, widgetPolicy } from './fixtures.ts';

const BROKEN = { file: 'Broken.yaml', text: 'x-kubevet: { group: example.com }' };

function reloading(files) {
  const [logger, metrics] = [recordingLogger(), new PrometheusMetrics()];
  const reloader = new EngineReloader(files, { settings: {}, logger, metrics });
  return {
    reloader,
    errors: () => logger.lines.filter(({ level }) => level === 'error').map(({ error }) => error),
    loads: () => logger.lines.filter(({ level }) => level === 'info').length,
    inUse: () => reloader.engine.policies.all.filter(({ builtIn }) => !builtIn).map(({ file }) => file),
    failed: async () => /^kubevet_policy_load_failed (\d)/m.exec(await metrics.scrape())[1],
  };
}

test('the same files keep the same engine', () => {
  const { reloader } = reloading([widgetPolicy()]);
  const { engine } = reloader;
  expect(reloader.offer([widgetPolicy()])).toBe(false);
  expect(reloader.engine).toBe(engine);
});

test('a broken set keeps the last good one, logs once, and shows in a metric until it is mended', async () => {
  const { reloader, errors, inUse, failed } = reloading([widgetPolicy()]);
  for (let poll = 0; poll < 3; poll++) expect(reloader.offer([widgetPolicy('size', 'New.yaml'), BROKEN])).toBe(false);
  expect(inUse()).toEqual(['Widget.yaml']);
  expect(errors()).toEqual([expect.stringMatching(/Broken\.yaml: x-kubevet\.kind/)]);
  expect(await failed()).toBe('1');
  expect(reloader.offer([widgetPolicy('size', 'New.yaml')])).toBe(true);
  expect(inUse()).toEqual(['New.yaml']);
  expect(await failed()).toBe('0');
});

test('a replica that starts beside a broken file uses the others', async () => {
  const { reloader, inUse, failed } = reloading([]);
  const files = [widgetPolicy('a', 'A.yaml'), BROKEN, widgetPolicy('b', 'B.yaml')];
  reloader.offerEachValid(files);
  expect(reloader.offer(files)).toBe(false);
  expect(inUse()).toEqual(['A.yaml', 'B.yaml']);
  expect(await failed()).toBe('1');
});

test('broken files among many cost a few compilations, not one for each file', () => {
  const { reloader, inUse, errors, loads } = reloading([]);
  const good = Array.from({ length: 62 }, (_, n) => widgetPolicy('a', `${n}.yaml`));
  reloader.offerEachValid([BROKEN, ...good.slice(0, 40), BROKEN, ...good.slice(40)]);
  expect(inUse()).toEqual(good.map(({ file }) => file));
  expect(errors().length).toBeLessThanOrEqual(13);
  expect(loads()).toBeLessThanOrEqual(13);
});
