import { expect, test } from 'vitest';
import { explain } from '../../../src/explain/explain.ts';
import { identify, nameFor } from '../../../src/explain/explanation.ts';
import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { formatExplanationMermaid } from '../../../src/output/explanation-mermaid.ts';
import { formatExplanationText } from '../../../src/output/explanation-text.ts';
import { loadPolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';
import { review } from '../../../src/review/review.ts';
import { agent, instance, monitor, service } from '../../harness/monitoring.ts';
import { seeded } from '../../harness/seeded.ts';

const engine = createEngine({ policies: loadPolicies() });

const metricsAgent = (name, label) => ({
  ...agent(name, label),
  spec: { metrics: { instanceSelector: { matchLabels: { agent: label } } } },
});
const metricsInstance = (name, label, matchLabels) => ({
  ...instance(name, label),
  kind: 'MetricsInstance',
  spec: { serviceMonitorSelector: { matchLabels } },
});
const workload = (kind, name, labels) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: { template: { metadata: { labels } } },
});
const chain = () => [
  metricsAgent('main', 'main'),
  metricsInstance('primary', 'main', { team: 'shop' }),
  monitor('web', { app: 'web' }, { labels: { team: 'shop' } }),
  service('web', { app: 'web' }, { selector: { app: 'web' } }),
  workload('Deployment', 'web', { app: 'web' }),
];

function explained(objects, root = objects[0], limit = 20) {
  for (const { metadata } of objects) metadata.namespace ??= 'shop';
  const load = async (name) => objects.find((object) => identify(nameFor(object)) === identify(name));
  return explain(root, { engine, inventory: new MemoryInventory(objects), load, limit });
}
const text = async (...args) => formatExplanationText(await explained(...args), false);

test('the tree runs down from an agent to the pods, with a near miss and its reason', async () => {
  expect(await text([...chain(), monitor('cart', { app: 'cart' }, { labels: { team: 'Shop' } })])).toBe(
    `Explaining GrafanaAgent shop/main

Selects
└─ spec.metrics.instanceSelector (agent=main): MetricsInstance in namespace shop
   └─ ✓ MetricsInstance shop/primary
      └─ spec.serviceMonitorSelector (team=shop): ServiceMonitor in namespace shop
         ├─ ✓ ServiceMonitor shop/web
         │  └─ spec.selector (app=web): Service in namespace shop
         │     └─ ✓ Service shop/web
         │        └─ spec.selector (app=web): Pod in namespace shop
         │           └─ ✓ Deployment shop/web (Pod template)
         └─ ✗ ServiceMonitor shop/cart has team=Shop, which differs in letter case.
            └─ fix: Label ServiceMonitor cart with team=shop, or select team=Shop.

Selected by nothing that a policy describes.
`,
  );
});

test('the tree runs up from a workload to the agent', async () => {
  const objects = chain();
  expect((await text(objects, objects[4])).match(/✓ .*/g)).toEqual([
    '✓ Service shop/web',
    '✓ ServiceMonitor shop/web',
    '✓ MetricsInstance shop/primary',
    '✓ GrafanaAgent shop/main',
  ]);
});

test.each([
  ['a label in the wrong case', [instance('logs', 'Main'), agent('main', 'main')], 'Change the label agent=Main to'],
  [
    'another namespace',
    [instance('logs', 'a'), agent('main', 'a', { namespace: 'ops' })],
    'looks only in namespace ops',
  ],
  ['a parent with no such selector', [instance('logs', 'a'), metricsAgent('main', 'a')], 'does not set spec.logs'],
  ['no candidate', [agent('main', 'a')], '! Nothing matches.'],
  ['no selector at all', [{ ...agent('main', 'a'), spec: {} }], 'It is not set, so it picks no LogsInstance'],
  ['a selector that cannot match', [agent('main', 'a b')], '! It can never match'],
  [
    'labels in the Service’s selector',
    [service('web', {}, { selector: { app: 'web' } }), monitor('web', { app: 'web' })],
    'has those labels in spec.selector, not in metadata.labels',
  ],
  [
    'a port that the Service lacks',
    [monitor('web', { app: 'web' }), service('web', { app: 'web' }, { ports: [{ name: 'web' }] })],
    '! spec.endpoints[0].port is "http", but no selected Service has a port of that name',
  ],
  [
    'a label that only the real pod will have',
    [
      workload('StatefulSet', 'db', { app: 'db' }),
      service('db-0', {}, { selector: { app: 'db', 'statefulset.kubernetes.io/pod-name': 'db-0' } }),
    ],
    '✓ Service shop/db-0',
  ],
])('%s is explained', async (_, objects, reason) => {
  expect(await text(objects)).toContain(reason);
});

test.each([
  ['node-exporter', 'blackbox-exporter'],
  ['shard-1', 'shard-2'],
])('beside the match %s, the sibling %s is no near miss', async (wanted, sibling) => {
  const services = [wanted, sibling].map((app) => service(app, { app }));
  const objects = [monitor('node', { app: wanted }), monitor('other', { app: sibling }), ...services];
  expect(await text(objects)).not.toContain('✗');
  expect(await text(objects, services[0])).not.toContain('✗');
  expect(await text([objects[0], services[1]])).toContain('✗');
});

test('matches past the limit are counted, and a large tree is cut where it says so', async () => {
  const monitors = Array.from({ length: 300 }, (_, at) => monitor(`m${at}`, { app: 'web' }));
  const objects = [
    metricsInstance('primary', 'main', {}),
    ...monitors,
    service('web', { app: 'web' }, { selector: { a: 'b' } }),
  ];
  const few = await text(objects, objects[0], 2);
  expect(few).toContain('and 298 more');
  expect(few).toContain('✓ Service shop/web (followed elsewhere in this tree)');
  expect((await text(objects, objects[0], 300)).match(/ServiceMonitor \S+ \(not followed/g)).toHaveLength(100);
});

test.each([1, 2, 3, 4, 5])('both directions agree with each other and with a review, seed %i', async (seed) => {
  const { pick } = seeded(seed);
  const labels = () => pick([{ app: 'a' }, { app: 'b' }, { app: 'a', tier: 'x' }, { 'a.b': 'a' }, { a_b: 'a' }]);
  const objects = Array.from({ length: 30 }, (_, at) => {
    const watching = monitor(`m${at}`, pick([labels(), { app: 'a|b' }]), { labels: labels() });
    watching.spec.namespaceSelector = pick([undefined, { any: true }, { matchNames: ['east'] }]);
    const object = pick([
      watching,
      service(`s${at}`, labels(), { selector: labels() }),
      metricsInstance(`i${at}`, 'a', labels()),
      workload('Deployment', `d${at}`, labels()),
    ]);
    return { ...object, metadata: { ...object.metadata, namespace: pick(['east', 'west']) } };
  });
  const [down, up] = [[], []];
  const ends = (branches) => branches.flatMap(({ matches }) => matches.map(identify));
  for (const object of objects) {
    const tree = await explained(objects, object, 100);
    down.push(...ends(tree.selects).map((child) => `${identify(tree)} > ${child}`));
    up.push(...ends(tree.selectedBy).map((parent) => `${parent} > ${identify(tree)}`));
    const { findings } = await review({ object }, { engine, inventory: new MemoryInventory(objects) });
    expect(tree.selects.filter(({ matches }) => matches.length === 0).map(({ path }) => path)).toEqual(
      findings.filter(({ rule }) => rule === 'selector/no-match').map(({ path }) => path),
    );
  }
  expect(down.length).toBeGreaterThan(5);
  expect(up.sort()).toEqual(down.sort());
});

test('Mermaid draws each object once, arrows from parent to child, and near misses dotted', async () => {
  const objects = [instance('logs', 'main'), agent('main', 'main'), agent('other', 'Main')];
  expect(formatExplanationMermaid(await explained(objects)).split('\n  ')).toEqual(
    expect.arrayContaining([
      'flowchart LR',
      'n0["LogsInstance shop/logs"]',
      'n2["GrafanaAgent shop/main"]',
      'n2 -->|"spec.logs.instanceSelector"| n0',
      'n3 -.->|"near miss#58; wants spec.logs.instanceSelector (agent=Main)"| n0',
    ]),
  );
});

test('a name or a label stays text, on a terminal and in Mermaid', async () => {
  const awkward = '"]\nclick n0 href "x" <b>`a`</b> %%{init}%% $$x$$ fa:fa-x #1; \u001b[31m\u202e';
  const tree = await explained([agent(awkward, 'main'), instance(awkward, 'main'), instance('b', `main${awkward}`)]);
  const shown = formatExplanationText(tree, false);
  expect(shown.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(shown).not.toMatch(/^click/m);

  const label = '"(?:[A-Za-z0-9 ,./=()-]|#\\d+;)*"';
  const statement = new RegExp(`^n\\d+(\\[${label}\\]|\\(${label}\\)(:::problem)?| -\\.?->\\|${label}\\| n\\d+)$`);
  const lines = formatExplanationMermaid(tree).trim().split('\n  ').slice(1, -3);
  expect(lines.length).toBeGreaterThan(2);
  for (const line of lines) expect(line).toMatch(statement);
});
