import { loadPolicies } from '../../src/policy/load-policies.ts';
import { admissionReview } from '../../src/testing/admission-review.ts';

/** Less than the chart's memory limit leaves for the heap. */
export const HEAP_CAP = '--max-old-space-size=128';

const times = (count, make) => Array.from({ length: count }, (_, position) => make(position));

function reviewOf(apiVersion, kind, spec) {
  const object = { apiVersion, kind, metadata: { name: 'excess', namespace: 'default' }, spec };
  return JSON.stringify(admissionReview(object, { policies: loadPolicies() }));
}

export const agentSelecting = (instanceSelector) =>
  reviewOf('monitoring.grafana.com/v1alpha1', 'GrafanaAgent', { logs: { instanceSelector } });
export const withTerms = (count) =>
  agentSelecting({ matchLabels: Object.fromEntries(times(count, (n) => [`k${n}`, 'v'])) });
export const withValues = (count, value = (n) => `v${n}`) =>
  agentSelecting({ matchExpressions: [{ key: 'k', operator: 'In', values: times(count, value) }] });

export function withSelectors(count) {
  const listener = (n) => ({
    allowedRoutes: { namespaces: { from: 'Selector', selector: { matchLabels: { k: `v${n}` } } } },
  });
  return reviewOf('gateway.networking.k8s.io/v1', 'Gateway', { listeners: times(count, listener) });
}

/** Reviews far past each limit, with the status and the words that they must get. */
export const EXCESSIVE_REVIEWS = [
  { input: 'a body of 64 MiB', build: () => ' '.repeat(64 * 2 ** 20), status: 413, words: 'limit of 7 MiB' },
  { input: '3 million levels', build: () => '['.repeat(3e6) + ']'.repeat(3e6), status: 400, words: 'over 500 levels' },
  { input: '2 million maps', build: () => `[${'{},'.repeat(2e6)}{}]`, status: 413, words: 'maps and lists' },
  { input: '100,000 terms', build: () => withTerms(100_000), status: 200, words: 'over 200 terms' },
  { input: '300,000 values', build: () => withValues(300_000), status: 200, words: '2000 values' },
  { input: '30,000 selectors', build: () => withSelectors(30_000), status: 200, words: 'over 100 selectors' },
  {
    input: '700,000 schema faults',
    build: () => withValues(700_000, () => '-'),
    status: 200,
    words: '"allowed":false',
  },
];
