import { labelValue } from '../model/kube-object.ts';
import type { ReviewRequest } from '../model/review-request.ts';
import { fitsWildcard } from '../model/text.ts';
import type { BatchWriter } from '../policy/batch-writer.ts';

/** Whether a write comes from an installer or a controller, which cannot be told to apply the target first. */
export function isBatchWrite({ object, admission }: ReviewRequest, writers: readonly BatchWriter[]): boolean {
  if (!admission) return false;
  const { labels, annotations, ownerReferences, managedFields } = object.metadata;
  if (ownerReferences?.some((owner) => owner.controller === true)) return true;
  // A client that names no field manager gets one from its user agent, which shows only in managedFields.
  const manager = admission.fieldManager ?? newestManager(managedFields ?? []);
  return writers.some(
    (writer) =>
      writer.fieldManagers?.some((pattern) => fits(manager, pattern)) ||
      Object.entries(writer.labels ?? {}).some(([key, pattern]) => fits(labelValue(labels, key), pattern)) ||
      writer.annotations?.some((key) => labelValue(annotations, key) !== undefined),
  );
}

function newestManager(entries: readonly { manager?: string; time?: string }[]): unknown {
  return entries.reduce((newest, entry) => ((entry.time ?? '') >= (newest.time ?? '') ? entry : newest), {}).manager;
}

function fits(value: unknown, pattern: string): boolean {
  return typeof value === 'string' && fitsWildcard(value, pattern);
}
