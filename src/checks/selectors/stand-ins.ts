import { parsePath } from '../../model/field-path.ts';
import { type KindKey, kindKey } from '../../model/kind.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Expressions } from './expressions.ts';
import type { StandInSpec } from './selector-spec.ts';
import { labelsAt, type Source } from './target.ts';

/** The sources that stand in for each kind. */
export function compileStandIns(policies: readonly Policy[], expressions: Expressions): Map<KindKey, Source[]> {
  const byTarget = new Map<KindKey, Source[]>();
  for (const policy of policies) {
    for (const [position, spec] of ((policy.sections.standIns ?? []) as StandInSpec[]).entries()) {
      const { extraLabels, unlessLabel, ignoreKeys } = spec;
      const extra =
        extraLabels && expressions.labels(policy, `x-kubevet.standIns[${position}].extraLabels`, extraLabels);
      const path = parsePath(spec.labels);
      const source: Source = {
        standIn: true,
        ignoreKeys,
        view: {
          id: `stand-in ${JSON.stringify(spec)}`,
          kind: kindKey(spec),
          needsBody: true,
          ownLabels: false,
          selector: unlessLabel ? [{ key: unlessLabel, operator: 'DoesNotExist', values: [] }] : undefined,
          project(object) {
            const labels = labelsAt(object, path);
            const added = extra?.({ object, self: object, updating: false });
            return { labels: added ? { ...Object.fromEntries(added), ...labels } : labels, data: undefined };
          },
        },
      };
      byTarget.set(kindKey(spec.for), [...(byTarget.get(kindKey(spec.for)) ?? []), source]);
    }
  }
  return byTarget;
}
