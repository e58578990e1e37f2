import { configMap, deployment, widget } from './objects.ts';

// A slot is a path to one field and the values that writers choose from. In a path, an object is the item of a keyed
// list that has those keys. A slot whose last step is `{ member }` is an item of a set.

const words = ['red', 'green', 'blue'];
const lists = [['a'], ['a', 'b'], ['c']];
const maps = [{ a: 'x' }, { a: 'x', b: 'y' }, { c: 'z' }];
const counts = [1, 2, 3];
const slot = (values, ...path) => ({ values, path });

const METADATA = [
  slot(words, 'metadata', 'labels', 'tier'),
  slot(words, 'metadata', 'annotations', 'example.com/note'),
  slot([true], 'metadata', 'finalizers', { member: 'example.com/first' }),
  slot([true], 'metadata', 'finalizers', { member: 'example.com/second' }),
];

const POD = ['spec', 'template', 'spec'];
const APP = [...POD, 'containers', { name: 'app' }];
const STATUS = [
  slot(words, 'status', 'conditions', { type: 'Ready' }, 'reason'),
  slot(words, 'status', 'conditions', { type: 'Synced' }, 'reason'),
  slot(counts, 'status', 'replicas'),
];

export const KINDS = [
  {
    make: (name, large) => configMap(name, large ? 750 : 3),
    body: 'data',
    slots: [
      ...METADATA,
      ...['setting-number-0', 'setting-number-1', 'a', 'b', 'c'].map((key) => slot(words, 'data', key)),
    ],
  },
  {
    make: (name, large) => deployment(name, large ? 290 : 3),
    appliesScale: true,
    body: 'spec',
    status: STATUS,
    slots: [
      ...METADATA,
      ...['SETTING_0', 'SETTING_1', 'EXTRA'].map((name) => slot(words, ...APP, 'env', { name }, 'value')),
      slot(words, ...APP, 'ports', { containerPort: 8080 }, 'name'),
      slot(['1', '2'], ...APP, 'resources', 'limits', 'cpu'),
      slot(lists, ...APP, 'args'),
      slot(words, ...POD, 'containers', { name: 'sidecar' }, 'image'),
      slot(maps, ...POD, 'nodeSelector'),
      slot(counts, 'spec', 'replicas'),
      slot([10, 5], 'spec', 'revisionHistoryLimit'),
    ],
  },
  // The API server refuses an apply to a custom kind's /scale, and does not track an update of an unset `replicas`.
  {
    make: (name, large) => widget(name, large ? 190 : 3),
    body: 'spec',
    status: STATUS,
    slots: [
      ...METADATA,
      ...['host-0.example.com', 'host-1.example.com', '<extra>&"é'].map((host) =>
        slot(words, 'spec', 'routes', { host }, 'backend'),
      ),
      slot([true], 'spec', 'tags', { member: 'one' }),
      slot([true], 'spec', 'tags', { member: '<two>' }),
      slot(lists, 'spec', 'steps'),
      slot(maps, 'spec', 'limits'),
      slot(words, 'spec', 'options', 'colour'),
      slot(words, 'spec', 'free', 'nested', 'colour'),
      slot(lists, 'spec', 'free', 'list'),
    ],
  },
];

const positionIn = (list, step) =>
  list.findIndex((item) =>
    step.member ? item === step.member : Object.keys(step).every((key) => item[key] === step[key]),
  );

export function setSlot(target, [step, ...rest], value) {
  if (typeof step !== 'string') {
    if (positionIn(target, step) < 0) target.push(step.member ?? { ...step });
    if (rest.length > 0) setSlot(target[positionIn(target, step)], rest, value);
  } else if (rest.length === 0) target[step] = structuredClone(value);
  else {
    target[step] ??= typeof rest[0] === 'string' ? {} : [];
    setSlot(target[step], rest, value);
  }
}

/** Removes the field, or the whole list item that holds it. */
export function clearSlot(target, [step, ...rest]) {
  const place = typeof step === 'string' ? step : positionIn(target, step);
  if (target[place] === undefined) return;
  if (typeof step !== 'string' && rest.length <= 1 && step.name !== 'app') target.splice(place, 1);
  else if (rest.length === 0) delete target[place];
  else clearSlot(target[place], rest);
}
