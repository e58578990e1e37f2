import { NO_MATCH } from '../checks/selectors/rule-names.ts';
import type { Inventory, Snapshot } from '../inventory/inventory.ts';
import { LabelIndex } from '../inventory/label-index.ts';
import { layOver } from '../inventory/memory-inventory.ts';
import type { View } from '../inventory/view.ts';
import type { Finding } from '../model/finding.ts';
import { addToGroup } from '../model/group-by.ts';
import { type KindKey, kindOf } from '../model/kind.ts';
import type { KubeObject } from '../model/kube-object.ts';
import type { Admission } from '../model/review-request.ts';
import type { Engine } from '../review/engine.ts';
import { review } from '../review/review.ts';
import type { Manifest } from './manifest.ts';

export interface EarlyParent {
  manifest: Manifest;
  /** What the webhook would say. */
  denial: Finding;
}

export interface ApplyContext {
  engine: Engine;
  /** What exists before the apply. */
  existing: Inventory;
  /** Objects that are denied in any order. */
  denied: ReadonlySet<Manifest>;
}

/** The objects that the webhook would deny only because `kubectl apply` sends them before their targets. */
export async function* earlyParents(manifests: readonly Manifest[], context: ApplyContext): AsyncIterable<EarlyParent> {
  const inventory = new AppliedSoFar(context.existing);
  // No other rule's denial depends on order.
  const engine: Engine = { ...context.engine, checks: context.engine.checks.filter(({ needs }) => needs.length > 0) };
  const admission: Admission = {
    stage: 'validate',
    operation: 'CREATE',
    subResource: '',
    dryRun: false,
    user: { username: 'kubectl' },
    fieldManager: 'kubectl-client-side-apply',
    bytes: 0,
    deadline: { signal: new AbortController().signal },
  };
  for (const manifest of manifests) {
    const { object } = manifest;
    if (!context.denied.has(manifest)) {
      const { findings } = await review({ object, admission }, { engine, inventory });
      const denial = findings.find(({ rule, severity }) => rule === NO_MATCH && severity === 'deny');
      if (denial) yield { manifest, denial };
    }
    inventory.add(object);
  }
}

/** An inventory that grows. Each object enters each view once, so a whole bundle takes linear time. */
class AppliedSoFar implements Inventory {
  readonly #existing: Inventory;
  readonly #applied = new Map<KindKey, KubeObject[]>();
  readonly #views = new Map<string, { index: LabelIndex; indexed: number }>();

  constructor(existing: Inventory) {
    this.#existing = existing;
  }

  add(object: KubeObject): void {
    addToGroup(this.#applied, kindOf(object), object);
  }

  async read<Data>(view: View<Data>): Promise<Snapshot<Data>> {
    const before = await this.#existing.read(view);
    if (before.state !== 'known') return before;
    const kept = this.#views.get(view.id) ?? {
      index: new LabelIndex(before.index.select({ selector: [] })),
      indexed: 0,
    };
    this.#views.set(view.id, kept);
    for (const object of this.#applied.get(view.kind)?.slice(kept.indexed) ?? []) {
      layOver(kept.index, view, object);
      kept.indexed++;
    }
    return { state: 'known', index: kept.index as LabelIndex<Data> };
  }
}
