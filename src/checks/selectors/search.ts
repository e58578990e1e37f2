import type { Query, ReadonlyIndex } from '../../inventory/label-index.ts';
import type { Entry, View } from '../../inventory/view.ts';
import type { Layer, Layers } from './layers.ts';

/** One view to look in. */
export interface Probe {
  view: View;
  /** What to ask of a layer that holds no index of its own. */
  query(): Query;
  pick(index: ReadonlyIndex): Entry | undefined;
}

export type Match = { state: 'found'; entry: Entry; view: View; dryRun: boolean };

export type Verdict = Match | { state: 'none' } | { state: 'unknown'; view: View; reason: string } | { state: 'off' };

export type Attempt = (layers: readonly Layer[]) => Promise<Verdict>;

/** `deny` and `warn` say what a miss would lead to. `repeat` is for a fault that the stored object already has. */
export type Stakes = 'deny' | 'warn' | 'repeat';

const NONE: Verdict = { state: 'none' };

/** Believes a hit at once, and a miss only when nothing that could know better finds anything either. */
export async function confirmed(attempt: Attempt, layers: Layers, stakes: Stakes): Promise<Verdict> {
  const verdict = await attempt(layers.quick);
  if (verdict.state === 'found' || verdict.state === 'off' || stakes === 'repeat') return verdict;
  const thorough = layers.thorough(stakes === 'deny');
  return thorough ? attempt(thorough) : verdict;
}

export async function search(probes: readonly Probe[], layers: readonly Layer[]): Promise<Verdict> {
  let miss = NONE;
  for (const probe of probes) {
    const verdict = await searchView(probe, layers);
    if (verdict.state === 'found') return verdict;
    if (miss.state === 'none') miss = verdict;
  }
  return miss;
}

async function searchView({ view, query, pick }: Probe, layers: readonly Layer[]): Promise<Verdict> {
  let miss = NONE;
  for (const layer of layers) {
    const snapshot = await layer.read(view, query);
    if (snapshot.state === 'off') return snapshot;
    if (snapshot.state === 'unknown') {
      miss = { ...snapshot, view };
      continue;
    }
    const entry = pick(snapshot.index);
    if (entry) return { state: 'found', entry, view, dryRun: layer.origin === 'dry-run' };
    if (layer.origin === 'live') miss = NONE;
  }
  return miss;
}
