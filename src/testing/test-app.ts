import type { RequestListener } from 'node:http';
import { MemoryInventory } from '../inventory/memory-inventory.ts';
import type { NamespaceOptions } from '../manifests/namespaces.ts';
import type { KubeObject } from '../model/kube-object.ts';
import { createEngine } from '../review/engine.ts';
import type { ReviewContext } from '../review/review.ts';
import type { Settings } from '../review/settings.ts';
import { createApp } from '../server/app.ts';
import { builtInPolicies } from './built-in-policies.ts';
import { placed } from './objects.ts';

export interface TestSetup extends Pick<NamespaceOptions, 'namespace' | 'policies'> {
  /** What the cluster holds. */
  objects?: readonly KubeObject[];
  settings?: Settings;
}

/** An inventory of these objects, with the default namespace filled in. */
export function inventoryOf(objects: readonly KubeObject[], options?: NamespaceOptions): MemoryInventory {
  return new MemoryInventory(placed(objects, options));
}

/** The second argument of `review`. */
export function testContext(setup: TestSetup = {}): ReviewContext {
  const { objects = [], namespace, policies = builtInPolicies(), settings } = setup;
  return { engine: createEngine({ policies, settings }), inventory: inventoryOf(objects, { namespace, policies }) };
}

/** The webhook's own express app, for supertest. */
export function testApp(setup?: TestSetup): RequestListener {
  return createApp({ context: testContext(setup) });
}
