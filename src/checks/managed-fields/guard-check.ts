import type { KubeObject, ManagedFieldsEntry } from '../../model/kube-object.ts';
import type { PatchOperation } from '../../model/patch.ts';
import type { Admission } from '../../model/review-request.ts';
import { perKind } from '../../policy/policy-set.ts';
import { type Check, type CheckSetup, NOTHING_FOUND } from '../check.ts';
import { guardInterests } from './interests.ts';
import { isNeverStripped, type KindSettings, settingsFor } from './kind-settings.ts';
import { type ListKeys, requiredShape, SCHEMALESS } from './list-keys.ts';
import { isBegunByServer, looksStripped, rebuildList, type Transition, transitionOf } from './rebuild.ts';
import { concernsOwners, nextStamp } from './remembered-owners.ts';
import {
  annotationOf,
  entriesOf,
  HELM_RELEASE,
  isRestored,
  isStripped,
  ownsAnnotation,
  REMOVE_STAMP,
  STAMP,
  STRIPPED_MANAGER,
  setStamp,
  stampFits,
} from './stamp.ts';

interface Update {
  old: KubeObject;
  object: KubeObject;
  admission: Admission;
  listKeys: ListKeys | undefined;
  toStatus: boolean;
  now: number;
}

type Patch = PatchOperation[];

/** Keeps a stripped object's stamp, and rebuilds its list when tracking resumes. No mode or waiver switches it off. */
export function createGuardCheck({ policies, metrics, now }: CheckSetup): Check {
  const settingsOf = perKind((kind) => settingsFor(policies, kind));
  const countRestored = metrics.counter({
    name: 'kubevet_managed_fields_restored_total',
    help: 'Writes that gave a stripped object its managedFields back.',
  });
  return {
    stage: 'guard',
    needs: [],
    interests: guardInterests(policies),
    async run({ kind, object, admission }, { listKeys }) {
      const old = admission?.oldObject;
      if (!old || isNeverStripped(kind) || !['', 'status'].includes(admission.subResource)) return NOTHING_FOUND;
      const update = { old, object, admission, listKeys, toStatus: admission.subResource === 'status', now: now() };
      const patch = await (isStripped(old) ? guardStripped(update) : guardUnstripped(update, settingsOf(kind)));
      if (!admission.dryRun && patch.some(({ path }) => path === '/metadata/managedFields')) countRestored();
      return { violations: [], patch };
    },
  };
}

async function guardStripped(update: Update): Promise<Patch> {
  const { old, object, admission, toStatus, now } = update;
  if (entriesOf(object).length > 0) {
    if (isRestored(object) || !isBegunByServer(old, object, toStatus)) return withoutStamp(object);
    return withList(object, rebuildList(await transitionIn(update), now));
  }
  const stamp = toStatus ? annotationOf(old, STAMP) : await stampAfter(update);
  if (stamp !== undefined && stampFits(object, stamp)) {
    return stamp === annotationOf(object, STAMP) ? [] : [setStamp(object, stamp)];
  }
  const writer = admission.fieldManager ?? (stamp === undefined ? 'helm' : STRIPPED_MANAGER);
  return withList(object, rebuildList(await transitionIn(update), now, writer));
}

/** Undefined when the object cannot stay stripped, because Helm is adopting it. */
async function stampAfter(update: Update): Promise<string | undefined> {
  const { old, object, admission } = update;
  if (annotationOf(object, HELM_RELEASE) !== undefined) return undefined;
  if (!concernsOwners(old, object, admission.fieldManager)) return annotationOf(old, STAMP);
  // The stamp must stay even while the schema cannot be read. Its digests keep it from claiming what has changed.
  const write = await transitionIn(update).catch(() => undefined);
  return write ? nextStamp(write, admission.fieldManager) : annotationOf(old, STAMP);
}

async function guardUnstripped(update: Update, { mode, maxBytes }: KindSettings): Promise<Patch> {
  const { old, object, toStatus, now } = update;
  if (isRestored(object)) {
    // A custom resource's metadata cannot change through /status, so a list rebuilt there leaves the stamp behind.
    // An applier whose manifest was exported with the stamp would only put it back.
    const isWanted = entriesOf(object).some((entry) => ownsAnnotation(entry, STAMP));
    return annotationOf(old, STAMP) === undefined || toStatus || isWanted ? [] : withoutStamp(object);
  }
  const resumes = entriesOf(old).length === 0 && entriesOf(object).length > 0;
  if (!resumes || mode === 'unconditional' || !isBegunByServer(old, object, toStatus)) return [];
  const write = await transitionIn(update);
  return looksStripped(write.before, maxBytes) ? withList(object, rebuildList(write, now)) : [];
}

async function transitionIn({ old, object, admission, listKeys, toStatus }: Update): Promise<Transition> {
  const shape = listKeys ? await requiredShape(listKeys, object, admission.deadline) : SCHEMALESS;
  return transitionOf(old, object, shape, toStatus);
}

function withList(object: KubeObject, list: ManagedFieldsEntry[]): Patch {
  return [{ op: 'add', path: '/metadata/managedFields', value: list }, ...withoutStamp(object)];
}

function withoutStamp(object: KubeObject): Patch {
  return annotationOf(object, STAMP) === undefined ? [] : [REMOVE_STAMP];
}
