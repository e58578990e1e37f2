import { isDeepStrictEqual } from 'node:util';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { LineMap } from '../../../src/manifests/line-map.ts';
import { readSimpleYaml } from '../../../src/manifests/simple-yaml.ts';
import { parseYaml } from '../../../src/manifests/yaml-events.ts';
import { yamlValues } from '../../../src/manifests/yaml-value.ts';
import { seeded } from '../../harness/seeded.ts';
import { SCALARS, STRUCTURES, widget } from '../manifests/readings.ts';
import { mutateText, seeds } from './mutations.ts';

const USUAL = `
# Source: shop/templates/web.yaml
apiVersion: apps/v1
metadata:
  annotations:
    a.io/last: |
      {"a": 1}

      # kept
        deeper
    note: 'it is' # why
  labels: {}
  creationTimestamp: null
spec:
  containers:
  - name: web
    args:
      - --port=80
      - "a: b"
    script: |-
      x
    ports:
    -   port: 80
        url: http://a:80/#b

    env: []
  - empty:
  paused:
`;

function inFull(text) {
  try {
    return yamlValues(parseYaml(text), { left: 1e6 });
  } catch (error) {
    return error.message;
  }
}

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [[]];
  const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return [[], ...steps.flatMap((step) => pathsIn(value[step]).map((path) => [step, ...path]))];
}

test('it reads what tools usually print', () => {
  const value = readSimpleYaml(USUAL);
  expect([value]).toEqual(inFull(USUAL));
  expect(readSimpleYaml(dump(value))).toEqual(value);
});

test('it gives each field the line that the full parser gives', () => {
  // The tab sends the same text to the full parser.
  const [simple, full] = [new LineMap(USUAL), new LineMap(`${USUAL}#\t\n`)];
  const paths = pathsIn(readSimpleYaml(USUAL));
  expect(paths.map((path) => simple.lineOf(0, path))).toEqual(paths.map((path) => full.lineOf(0, path)));
  expect(simple.lineOf(0, ['spec', 'containers', 0, 'ports', 0, 'url'])).toBe(23);
});

test('whatever it reads, the full parser reads alike', { timeout: 0 }, () => {
  const others = [...SCALARS.map(([text]) => `a: ${text}`), ...STRUCTURES.map(([, text]) => text)].map(widget);
  const runs = seeds(10_000);
  let read = 0;
  for (const seed of runs) {
    const random = seeded(seed);
    let text = random.below(4) === 0 ? random.pick(others) : USUAL;
    for (let left = 1 + random.below(3); left > 0; left--) text = mutateText(text, random);
    const value = readSimpleYaml(text);
    if (value === undefined) continue;
    read++;
    if (!isDeepStrictEqual([value], inFull(text))) expect([value], `seed ${seed}`).toEqual(inFull(text));
  }
  expect(read).toBeGreaterThanOrEqual(Math.floor(runs.length / 10));
});
