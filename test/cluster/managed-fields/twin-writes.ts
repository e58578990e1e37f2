import { LAST_APPLIED } from './objects.ts';
import { clearSlot, setSlot } from './twin-kinds.ts';

// Each write makes its random choices once, and returns what to do to each of the two objects.

function filled(target, slots, random, share = 0.3) {
  for (const { path, values } of slots) if (random.chance(share)) setSlot(target, path, random.pick(values));
  return target;
}

function manifest({ kind, name, random }, large = true) {
  const object = filled(kind.make(name, large), kind.slots, random);
  if (random.chance(0.3)) clearSlot(object, random.pick(kind.slots).path);
  return object;
}

function edit({ random }, slots) {
  const changes = [random.pick(slots), random.pick(slots)].map(({ path, values }) => ({
    path,
    value: random.chance(0.75) ? random.pick(values) : undefined,
  }));
  return (object) => {
    for (const { path, value } of changes) value === undefined ? clearSlot(object, path) : setSlot(object, path, value);
    return object;
  };
}

const UPDATERS = ['controller', 'operator', 'kubectl-edit', 'kubectl-patch'];

function kubectl(pair, args, large = true) {
  const text = JSON.stringify(manifest(pair, large));
  return (side) => side.kubectl([...args, '--validate=false', '-f', '-'], text);
}

function create(pair, manager) {
  const body = manifest(pair, pair.random.chance(0.85));
  return (side) => side.create(body, { manager });
}

export const CREATES = {
  create: (pair) => create(pair, 'creator'),
  'kubectl create': (pair) => create(pair, 'kubectl-create'),
  'kubectl create --save-config': (pair) => kubectl(pair, ['create', '--save-config']),
  'client-side apply': (pair) => kubectl(pair, ['apply'], pair.random.chance(0.85)),
};

/** Writes that leave a stripped object stripped. */
export const UPDATES = {
  'client-side apply': (pair) => kubectl(pair, ['apply']),
  replace(pair) {
    const [change, manager] = [edit(pair, pair.kind.slots), pair.random.pick(UPDATERS)];
    return async (side) => side.replace(change(await side.get()), { manager });
  },
  'replace from a file'(pair) {
    const [body, manager] = [manifest(pair), pair.random.pick(['controller', 'kubectl-replace'])];
    return async (side) => {
      const { resourceVersion } = (await side.get()).metadata;
      return side.replace({ ...body, metadata: { ...body.metadata, resourceVersion } }, { manager });
    };
  },
  patch(pair) {
    const [change, manager] = [edit(pair, pair.kind.slots), pair.random.pick(UPDATERS)];
    return async (side) => {
      const object = change(await side.get());
      return side.jsonPatch(
        ['metadata', pair.kind.body].map((name) => ({ op: 'add', path: `/${name}`, value: object[name] ?? {} })),
        { manager },
      );
    };
  },
  'status update'(pair) {
    if (!pair.kind.status) return undefined;
    const change = edit(pair, pair.kind.status);
    return async (side) => side.replace(change(await side.get()), { to: '/status' });
  },
  // A new count each time: one that last-applied also lists is an accepted difference.
  'scale update'(pair) {
    const spec = { replicas: 10 + pair.history.length };
    return pair.kind.status && ((side) => side.patch({ spec }, { to: '/scale', manager: 'autoscaler' }));
  },
};

/** Flux moves these managers' fields to its own Apply entry, so that its next apply prunes them. */
async function takeOver(side, seesManagers) {
  const { managedFields = [], annotations = {}, resourceVersion } = (await side.get()).metadata;
  const isTaken = ({ manager, operation, subresource }) =>
    !subresource && (manager === 'flux' || (operation === 'Update' && /^(kubectl|before-first-apply)/.test(manager)));
  const union = (a, b) =>
    Object.fromEntries(
      [...new Set([...Object.keys(a), ...Object.keys(b)])].map((key) => {
        if (!a[key] || !b[key]) return [key, a[key] ?? b[key]];
        const both = union(a[key], b[key]);
        const isMember =
          [a[key], b[key]].some((node) => Object.keys(node).length === 0) && Object.keys(both).length > 0;
        return [key, isMember ? { ...both, '.': {} } : both];
      }),
    );
  const taken = managedFields.filter(isTaken);
  const metadata = { resourceVersion };
  if (seesManagers && taken.length > 0) {
    const fieldsV1 = taken.map((entry) => entry.fieldsV1).reduce(union);
    const entry = { ...taken[0], manager: 'flux', operation: 'Apply', fieldsV1 };
    metadata.managedFields = [entry, ...managedFields.filter((other) => !isTaken(other))];
  }
  if (LAST_APPLIED in annotations) metadata.annotations = { [LAST_APPLIED]: null };
  await side.patch({ metadata }, { manager: 'flux' });
}

/** Flux takes over before each apply. */
export async function reconcile(side, body, seesManagers = true) {
  await takeOver(side, seesManagers);
  await side.apply(body, { manager: 'flux', force: true });
}

function applier(pair, force) {
  const { kind, random } = pair;
  const body = random.chance(0.2) ? manifest(pair) : filled({}, kind.slots, random, 0.15);
  const manager = random.pick(['applier-a', 'applier-b']);
  return (side) => side.apply(body, { manager, force });
}

/** Writes that use server-side apply. */
export const APPLIES = {
  apply: (pair) => applier(pair, false),
  'forced apply': (pair) => applier(pair, true),
  'kubectl apply --server-side': (pair) =>
    kubectl(pair, ['apply', '--server-side', `--force-conflicts=${pair.random.chance(0.6)}`]),
  // A stripped object has managers to take only after the first apply, and its twin must get the same writes.
  'Flux takeover'(pair) {
    const [body, seesManagers] = [manifest(pair), !pair.stripped];
    return (side) => reconcile(side, body, seesManagers).then(() => reconcile(side, body));
  },
  'status apply'({ kind, random }) {
    if (!kind.status) return undefined;
    const [body, force] = [filled({}, kind.status, random, 0.5), random.chance(0.5)];
    return (side) => side.apply(body, { to: '/status', manager: 'reporter', force });
  },
  // No webhook on the object sees this one. That the very next apply meets no conflict is an accepted difference.
  'scale apply, then a patch'({ kind, random, history }) {
    if (!kind.appliesScale) return undefined;
    const scale = { apiVersion: 'autoscaling/v1', kind: 'Scale', spec: { replicas: 10 + history.length } };
    const force = random.chance(0.6);
    return async (side) => {
      await side.apply(scale, { to: '/scale', manager: 'scaler', force });
      await side.patch({ metadata: { labels: { scaled: `${scale.spec.replicas}` } } });
    };
  },
};
