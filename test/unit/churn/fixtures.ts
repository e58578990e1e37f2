import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { compilePolicies, loadPolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';
import { review } from '../../../src/review/review.ts';
import { noMetrics } from '../../../src/telemetry/metrics.ts';

export const SEEDED = { seed: 4, numRuns: 300 };
export const builtIn = loadPolicies();

/** The built-in policies, and one of a user's for Widgets unless `header` names another kind. */
export function withRules(churn, header = { group: 'example.com', kind: 'Widget' }) {
  return compilePolicies([{ file: 'mine.yaml', text: JSON.stringify({ 'x-kubevet': { ...header, churn } }) }]);
}

export function objectOf(apiVersion, kind, metadata = {}, body = {}) {
  return { apiVersion, kind, metadata: { name: 'web', namespace: 'default', ...metadata }, ...body };
}

export const widget = (metadata, body) => objectOf('example.com/v1', 'Widget', metadata, body);
export const configMap = (metadata, body) => objectOf('v1', 'ConfigMap', metadata, body);

export function writeOf({ oldObject, user = 'alice', dryRun = false, fieldManager } = {}) {
  const operation = oldObject ? 'UPDATE' : 'CREATE';
  const deadline = { signal: new AbortController().signal };
  const rest = { stage: 'validate', subResource: '', bytes: 0, deadline };
  return { ...rest, operation, oldObject, dryRun, fieldManager, user: { username: user } };
}

/** One engine with a clock that the test moves, and a record of what it counted. */
export function reviewer({ policies = builtIn, objects = [], settings, ...surroundings } = {}) {
  const clock = { now: 0 };
  const counted = [];
  const counter =
    ({ name }) =>
    (labels) =>
      name.includes('churn') && counted.push(`${name} ${labels.rule}`);
  const engine = createEngine({ policies, settings, metrics: { ...noMetrics, counter }, now: () => clock.now });
  const context = { engine, inventory: new MemoryInventory(objects), ...surroundings };
  /** The churn findings for a write, or without one for the object at rest. */
  async function judge(object, write) {
    const { findings } = await review({ object, admission: write && writeOf(write) }, context);
    return findings.filter(({ rule }) => rule.startsWith('churn/'));
  }
  return { judge, clock, counted, engine };
}
