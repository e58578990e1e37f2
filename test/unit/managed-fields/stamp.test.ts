import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownedBy } from '../../../src/checks/managed-fields/field-set.ts';
import { rebuildList, transitionOf } from '../../../src/checks/managed-fields/rebuild.ts';
import { nextStamp } from '../../../src/checks/managed-fields/remembered-owners.ts';
import { snapshotOf } from '../../../src/checks/managed-fields/snapshot.ts';
import { LAST_APPLIED, RESTORED_MARK, STAMP } from '../../../src/checks/managed-fields/stamp.ts';
import { readOwners, toStamp } from '../../../src/checks/managed-fields/stamp-record.ts';
import { configMap } from '../../cluster/managed-fields/objects.ts';
import { annotated, pathOf, pathsOf, SEEDED, WIDGET_SHAPE, widgets } from './arbitraries.ts';

const snapshot = (object) => snapshotOf(object, WIDGET_SHAPE.root);
const byPath = (map) => new Map(Array.from(map, ([field, value]) => [pathOf(field), value]));
const ownersOf = (object) => byPath(readOwners(snapshot(object)));

const managers = fc.constantFrom('kubectl-client-side-apply', 'kubectl-create', 'kubectl-edit', undefined);
const lastApplied = (object, listed) => annotated(object, { [LAST_APPLIED]: JSON.stringify(listed) });
const objects = fc.oneof(
  widgets,
  widgets.map((object) => lastApplied(object, object)),
  fc.tuple(widgets, widgets).map((pair) => lastApplied(...pair)),
);

/** A stamped object, and the owners that its stamp was made from. */
const stamped = fc.tuple(objects, managers, fc.array(fc.tuple(fc.nat(), managers))).map(([object, usual, others]) => {
  const before = snapshot(object);
  const fields = [...before.fields.keys()];
  const chosen = new Map(fields.map((field) => [field, usual]));
  for (const [position, manager] of others) chosen.set(fields[position % fields.length], manager);
  const owners = new Map([...chosen].filter(([, manager]) => manager));
  return { object: annotated(object, { [STAMP]: toStamp(owners, before) }), owners: byPath(owners) };
});

test('a stamp gives back exactly the owners that it was made from', () => {
  fc.assert(
    fc.property(stamped, ({ object, owners }) => void expect(ownersOf(object)).toEqual(owners)),
    SEEDED,
  );
});

test('a stamp claims nothing that changed behind its back, unless last-applied lists it', () => {
  const property = fc.property(stamped, widgets, ({ object, owners }, { spec }) => {
    fc.pre(!(LAST_APPLIED in object.metadata.annotations));
    const [before, after] = [object, { ...object, spec }].map((each) => byPath(snapshot(each).fields));
    for (const [path, manager] of ownersOf({ ...object, spec })) {
      expect([manager, after.get(path)]).toEqual([owners.get(path), before.get(path)]);
    }
  });
  fc.assert(property, SEEDED);
});

test('a field belongs to whoever changed it last', () => {
  const writers = fc.constantFrom('kubectl-edit', 'controller');
  const property = fc.property(stamped, widgets, writers, ({ object, owners }, { spec }, writer) => {
    const write = transitionOf(object, { ...object, spec }, WIDGET_SHAPE);
    const before = byPath(write.before.fields);
    const expected = [...byPath(write.after.fields)]
      .map(([path, value]) => [path, before.get(path) === value ? owners.get(path) : writer])
      .filter(([, manager]) => manager?.startsWith('kubectl'));
    expect(ownersOf(annotated({ ...object, spec }, { [STAMP]: nextStamp(write, writer) }))).toEqual(new Map(expected));
  });
  fc.assert(property, SEEDED);
});

test("status is kubectl's only where the kind has no status subresource", () => {
  const old = annotated({ metadata: {} }, { [STAMP]: 'true' });
  const object = { ...old, status: { phase: 'new' } };
  const ownerWith = (hasStatus) => {
    const stamp = nextStamp(transitionOf(old, object, { root: {}, hasStatus }), 'kubectl-edit');
    return ownersOf(annotated(object, { [STAMP]: stamp })).get('/f:status/f:phase');
  };
  expect([ownerWith(false), ownerWith(true)]).toEqual(['kubectl-edit', undefined]);
});

test('a rebuilt list gives each field one owner: the remembered one, or kubevet-stripped', () => {
  const property = fc.property(stamped, ({ object, owners }) => {
    const write = transitionOf(object, object, WIDGET_SHAPE);
    const { top, fields } = write.before;
    const found = rebuildList(write, 0).flatMap((entry) =>
      pathsOf(ownedBy([entry], top)).map((path) => `${path} ${entry.manager}`),
    );
    const all = pathsOf([...fields.keys(), top.annotation(RESTORED_MARK)]);
    expect(found.sort()).toEqual(all.map((path) => `${path} ${owners.get(path) ?? 'kubevet-stripped'}`).sort());
  });
  fc.assert(property, SEEDED);
});

test.each([false, true])('the stamp does not grow with the object (last-applied: %s)', (isApplied) => {
  const object = configMap('large', 5000);
  const before = snapshot(isApplied ? lastApplied(object, object) : object);
  const owners = new Map(Array.from(before.fields.keys(), (field) => [field, 'kubectl-create']));
  expect(toStamp(owners, before).length).toBeLessThan(120);
});

test('a stamp or a last-applied annotation that was edited by hand names no invalid manager', () => {
  const junk = fc.oneof(fc.jsonValue(), fc.constantFrom('a\nb', 'x'.repeat(129)));
  const record = fc.record({ listed: junk, bulk: fc.oneof(junk, fc.array(junk)), fields: junk }, { requiredKeys: [] });
  const text = fc.oneof(fc.string(), fc.json(), record.map(JSON.stringify), fc.constant('{"a":'.repeat(9999)));
  const property = fc.property(widgets, text, text, (object, stamp, listed) => {
    for (const manager of ownersOf(annotated(object, { [STAMP]: stamp, [LAST_APPLIED]: listed })).values()) {
      expect(manager).toMatch(/^\P{C}{1,128}$/u);
    }
  });
  fc.assert(property, SEEDED);
});
