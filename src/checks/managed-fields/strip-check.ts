import type { KubeObject } from '../../model/kube-object.ts';
import type { PatchOperation } from '../../model/patch.ts';
import type { Admission } from '../../model/review-request.ts';
import { perKind } from '../../policy/policy-set.ts';
import { type Check, type CheckRequest, type CheckSetup, NOTHING_FOUND, type Outcome } from '../check.ts';
import { stripInterests } from './interests.ts';
import { type KindSettings, refuseNeverStripped, settingsFor } from './kind-settings.ts';
import { oversized, type Reason, RULE, reasonToKeep, removed, type Size } from './left-alone.ts';
import { type ListKeys, SCHEMALESS } from './list-keys.ts';
import { firstStamp } from './remembered-owners.ts';
import { entriesOf, isStripped, jsonBytes, STAMP, setStamp, stampFits } from './stamp.ts';

const REMOVE_LIST: PatchOperation = { op: 'remove', path: '/metadata/managedFields' };
const MACHINE_USER = /^system:(serviceaccount:|node:|kube-|apiserver$)/;

interface Write extends Size {
  request: CheckRequest;
  admission: Admission;
}

export function createStripCheck({ policies, metrics }: CheckSetup): Check {
  refuseNeverStripped(policies);
  const settingsOf = perKind((kind) => settingsFor(policies, kind));
  const countStripped = metrics.counter({
    name: 'kubevet_managed_fields_stripped_total',
    help: 'Writes whose managedFields were removed.',
    labels: ['kind'],
  });
  const countSaved = metrics.counter({
    name: 'kubevet_managed_fields_saved_bytes_total',
    help: 'Bytes of JSON that removing managedFields saved.',
    labels: ['kind'],
  });
  const countKept = metrics.counter({
    name: 'kubevet_managed_fields_left_alone_total',
    help: 'Writes whose managedFields were oversized and kept.',
    labels: ['kind', 'reason'],
  });
  // A review may name any kind, and a label's values must be bounded.
  const labelOf = (kind: string): string => (policies.kinds.includes(kind) ? kind : 'other');

  function keep(write: Write, reason: Reason): Outcome {
    const { request, admission } = write;
    if (!admission.dryRun) countKept({ kind: labelOf(request.kind), reason });
    // A controller would log the warning at every write, and nobody would read it.
    if (!admission.dryRun && MACHINE_USER.test(admission.user.username)) return NOTHING_FOUND;
    return { violations: [oversized(request.object, write, reason)] };
  }

  function strip(write: Write, stamp?: string): Outcome {
    const { object, kind } = write.request;
    const saved = Math.max(write.bytes - (stamp ? jsonBytes({ [STAMP]: stamp }) : 0), 0);
    if (!write.admission.dryRun) {
      countStripped({ kind: labelOf(kind) });
      countSaved({ kind: labelOf(kind) }, saved);
    }
    const patch = stamp ? [REMOVE_LIST, setStamp(object, stamp)] : [REMOVE_LIST];
    return { violations: [removed(write, saved, stamp !== undefined)], patch };
  }

  async function stripSafely(write: Write, listKeys: ListKeys | undefined): Promise<Outcome> {
    const { object } = write.request;
    const asked = listKeys?.forKind(object.apiVersion, object.kind, write.admission.deadline);
    const shape = asked ? await asked.catch(() => undefined) : SCHEMALESS;
    if (!shape) return keep(write, 'no-schema');
    const stamp = firstStamp(object, shape.root);
    return stampFits(object, stamp) ? strip(write, stamp) : keep(write, 'no-room');
  }

  return {
    stage: 'mutate',
    rules: [RULE],
    needs: [],
    interests: stripInterests(policies),
    run(request, { listKeys }) {
      const { object, admission } = request;
      const { mode, maxBytes } = settingsOf(request.kind);
      if (mode === 'off' || !mayBeOver(object, maxBytes, admission)) return NOTHING_FOUND;
      const size = { bytes: jsonBytes(entriesOf(object)), maxBytes };
      if (size.bytes <= maxBytes || request.isOff(RULE)) return NOTHING_FOUND;
      const reason = reasonFor(request, mode);
      if (!admission) return { violations: [oversized(object, size, reason)] };
      const write = { ...size, request, admission };
      if (reason) return keep(write, reason);
      return mode === 'unconditional' ? strip(write) : stripSafely(write, listKeys);
    },
  };
}

/** A write to a subresource cannot carry the stamp, since the API server may discard its metadata. */
function mayBeOver(object: KubeObject, maxBytes: number, admission: Admission | undefined): boolean {
  return entriesOf(object).length > 0 && (!admission || (admission.bytes > maxBytes && admission.subResource === ''));
}

function reasonFor({ object, admission, isEnforced }: CheckRequest, mode: KindSettings['mode']): Reason | undefined {
  const unenforced = mode === 'warn' || !isEnforced(RULE) ? 'not-enforced' : undefined;
  if (mode === 'unconditional') return unenforced;
  // A list that has only just come back to a stripped object is the guard's to mend, whichever webhook runs first.
  const isBack = admission?.oldObject && isStripped(admission.oldObject);
  return reasonToKeep(object) ?? (isBack ? 'restored' : unenforced);
}
