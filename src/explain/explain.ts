import { Layers } from '../checks/selectors/layers.ts';
import { compileSelectorRules } from '../checks/selectors/selector-rule.ts';
import type { KubeObject } from '../model/kube-object.ts';
import type { ReviewContext } from '../review/review.ts';
import { branchesBelow } from './downward.ts';
import { type Branch, type Explanation, identify, nameFor, type ObjectName, type TreeNode } from './explanation.ts';
import type { Survey } from './survey.ts';
import { branchesAbove } from './upward.ts';

/** In each direction. Each object that is followed costs a read, and nobody takes in a larger tree. */
const MAX_FOLLOWED = 200;

export interface ExplainContext extends ReviewContext {
  /** The whole object, which the inventory does not keep. Undefined when it is gone. */
  load(name: ObjectName): Promise<KubeObject | undefined>;
  /** The matches, and the near misses, that one branch shows. */
  limit: number;
}

type Follow = (node: TreeNode) => Promise<Branch[]>;

/** What an object selects and what selects it, each followed to its end. */
export async function explain(root: KubeObject, context: ExplainContext): Promise<Explanation> {
  const rules = compileSelectorRules(context.engine.policies);
  const survey: Survey = { ...context, rules, layers: new Layers(context).quick };
  const name = nameFor(root);

  async function tree(first: Branch[], direction: typeof branchesBelow): Promise<Branch[]> {
    const hasSelectors = (node: TreeNode): boolean => !node.standsIn && rules.forKind(node.kind).length > 0;
    await grow(new Map([[identify(name), first]]), hasSelectors, async (node) => {
      const object = await context.load(node);
      return object ? direction(object, survey) : [];
    });
    return first;
  }

  return {
    ...name,
    selects: await tree(await branchesBelow(root, survey), branchesBelow),
    // What selects the pods of a parent further up has no bearing on the root.
    selectedBy: await tree(await branchesAbove(root, survey, { asTemplate: true }), branchesAbove),
  };
}

/** Level by level, so that the size limit cuts the farthest objects. A Map's walk reaches what is added during it. */
async function grow(
  followed: Map<string, Branch[]>,
  leadsOn: (node: TreeNode) => boolean,
  follow: Follow,
): Promise<void> {
  for (const branches of followed.values()) {
    for (const node of branches.flatMap(({ matches }) => matches).filter(leadsOn)) {
      const earlier = followed.get(identify(node));
      if (earlier) node.omitted = earlier.length > 0 ? 'repeated' : undefined;
      else if (followed.size > MAX_FOLLOWED) node.omitted = 'limit';
      else {
        node.branches = await follow(node);
        followed.set(identify(node), node.branches);
      }
    }
  }
}
