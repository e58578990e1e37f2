import { type KubeObject, labelValue } from '../model/kube-object.ts';
import { familyOf } from './settings.ts';

const IGNORE_ANNOTATION = 'kubevet.dev/ignore';

/** A schema rule is the platform team's, so an object's author cannot waive it. */
export function isWaived(object: KubeObject, rule: string): boolean {
  const waived = labelValue(object.metadata.annotations, IGNORE_ANNOTATION);
  if (waived === undefined || rule.startsWith('schema/')) return false;
  const family = familyOf(rule);
  return waived.split(',').some((item) => item.trim() === rule || item.trim() === family);
}
