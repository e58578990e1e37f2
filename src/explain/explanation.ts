import { type KindKey, kindOf } from '../model/kind.ts';
import { type KubeObject, nameOf, namespaceOf } from '../model/kube-object.ts';

export interface ObjectName {
  /** With its group, as in `Deployment.apps`. */
  kind: KindKey;
  /** The empty string for a cluster-scoped object. */
  namespace: string;
  name: string;
}

export interface TreeNode extends ObjectName {
  /** Set where the object stands in for another kind, as in `Pod template`. */
  standsIn?: string | undefined;
  /** Its branches are shown at an earlier place in the tree, or left out because the tree is at its size limit. */
  omitted?: 'repeated' | 'limit' | undefined;
  branches: Branch[];
}

/** An object at the other end of a selector that does not match. `fault` completes a sentence about it. */
export interface Miss extends ObjectName {
  standsIn?: string | undefined;
  fault: string;
  fix: string;
}

/** What one selector picks, or the objects of one kind whose selector picks the node. */
export interface Branch {
  /** The selector's field. */
  path: string;
  /** The field with its terms and its reach, or the selecting kind with its field. */
  title: string;
  /** Whole sentences: that nothing matches, that a port is missing, that a kind could not be read. */
  problems: string[];
  matches: TreeNode[];
  /** The matches past the limit. */
  more: number;
  misses: Miss[];
}

export interface Explanation extends ObjectName {
  selects: Branch[];
  selectedBy: Branch[];
}

export function identify({ kind, namespace, name }: ObjectName): string {
  return `${kind}/${namespace}/${name}`;
}

export function nameFor(object: KubeObject): ObjectName {
  return { kind: kindOf(object), namespace: namespaceOf(object), name: nameOf(object) };
}
