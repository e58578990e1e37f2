import { type Entry, labelsOf } from '../../inventory/view.ts';
import { nameOf, namespaceOf } from '../../model/kube-object.ts';
import type { Violation } from '../check.ts';
import type { Layer } from './layers.ts';
import { readNamespaces } from './namespace-test.ts';
import { byNearness, describeParentMiss, type ParentMiss, parentMissesIn } from './nearest-parent.ts';
import { type Child, findParents, selectsChild } from './parent-search.ts';
import type { Parents } from './parent-view.ts';
import { firstVisible, type Scene } from './review-scene.ts';
import { UNSELECTED } from './rule-names.ts';
import { EVERYWHERE } from './scope.ts';
import { type Probe, search, type Verdict } from './search.ts';
import { nounOf } from './wording.ts';

/** Where objects exist that could select this one, does any? It stays quiet about what it cannot read. */
export async function checkReverse(scene: Scene, kinds: readonly Parents[]): Promise<Violation[]> {
  const { request, layers } = scene;
  if (request.isOff(UNSELECTED)) return [];
  const { object, kind } = request;
  const entry: Entry = { namespace: namespaceOf(object), name: nameOf(object), labels: labelsOf(object), data: null };
  const child: Child = { kind, entry, namespaces: await readNamespaces(layers.quick, EVERYWHERE) };
  if ((await findParent(kinds, child, layers.quick)).state !== 'none') return [];
  const misses = await parentMisses(kinds, child, layers.quick);
  if (misses.length === 0) return [];
  // An installer has usually made the parent a moment before.
  const thorough = layers.thorough(false);
  if (thorough && (await findParent(kinds, child, thorough)).state !== 'none') return [];

  const nouns = [...new Set(misses.map(({ parents }) => nounOf(parents.view.kind)))].join(' or ');
  const found = { rule: UNSELECTED, grade: 'advice', path: 'metadata.labels' } as const;
  const message = `No ${nouns} selects this ${object.kind}, so it has no effect.`;
  const nearest = await firstVisible(scene, misses, ({ parents }) => parents.view);
  if (!nearest) return [{ ...found, message, fix: `Ask whoever runs the ${nouns} which labels it selects.` }];
  const { subject, fault, fix } = describeParentMiss(nearest, child);
  return [{ ...found, message: `${message} The nearest, ${subject}, ${fault}.`, fix }];
}

function findParent(kinds: readonly Parents[], child: Child, layers: readonly Layer[]): Promise<Verdict> {
  const probes = kinds.map(
    (parents): Probe => ({
      view: parents.view,
      query: () => ({ selector: [], where: selectsChild(parents, child) }),
      pick: (index) => findParents(index, parents, child, 1)[0],
    }),
  );
  return search(probes, layers);
}

/** The nearest first. */
export async function parentMisses(
  kinds: readonly Parents[],
  child: Child,
  layers: readonly Layer[],
): Promise<ParentMiss[]> {
  const misses: ParentMiss[] = [];
  for (const parents of kinds) {
    for (const layer of layers) {
      const snapshot = await layer.read(parents.view, () => ({ selector: [] }));
      if (snapshot.state !== 'known' || snapshot.index.size === 0) continue;
      misses.push(...parentMissesIn(snapshot.index, parents, child));
    }
  }
  return misses.sort(byNearness);
}
