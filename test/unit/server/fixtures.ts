import { MemoryInventory } from '../../../src/inventory/memory-inventory.ts';
import { compilePolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';

/** A policy that wants one field in a Widget's spec. */
export function widgetPolicy(field = 'owner', file = 'Widget.yaml') {
  const policy = { 'x-kubevet': { group: 'example.com', kind: 'Widget' }, properties: { spec: { required: [field] } } };
  return { file, text: JSON.stringify(policy) };
}

export function widgetContext() {
  return { engine: createEngine({ policies: compilePolicies([widgetPolicy()]) }), inventory: new MemoryInventory([]) };
}

export function widget(spec = { owner: 'me' }, metadata = {}) {
  return { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'w', ...metadata }, spec };
}

export function reviewOf(object = widget(), changes = {}) {
  const userInfo = { username: 'dev', groups: ['devs'] };
  const request = { uid: 'u-1', operation: 'CREATE', namespace: 'team', userInfo, object, oldObject: null, ...changes };
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', request };
}

/** A logger that keeps its lines. */
export function recordingLogger() {
  const lines = [];
  const at = (level) => (fields, message) => lines.push({ level, message, ...fields });
  return { lines, debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
