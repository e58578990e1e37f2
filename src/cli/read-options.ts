import type { ReadOptions } from '../manifests/read-manifests.ts';
import type { Engine } from '../review/engine.ts';
import type { Cluster } from './open-cluster.ts';

/** How a command reads its files: `-n` beats the context's namespace, and a cluster knows each kind's scope. */
export function readOptions(namespace: string | undefined, { policies }: Engine, cluster?: Cluster): ReadOptions {
  return {
    namespace: namespace ?? cluster?.namespace,
    policies,
    scopeOf: cluster?.scopeOf,
    // Merely touching process.stdin opens it.
    stdin: { [Symbol.asyncIterator]: () => process.stdin[Symbol.asyncIterator]() },
  };
}
