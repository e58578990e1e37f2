import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Field } from '../../../src/checks/managed-fields/field.ts';
import { fieldsOf, ownedBy, toFieldsV1 } from '../../../src/checks/managed-fields/field-set.ts';
import { settingsFor } from '../../../src/checks/managed-fields/kind-settings.ts';
import { HELM_RELEASE, STAMP } from '../../../src/checks/managed-fields/stamp.ts';
import { compilePolicies } from '../../../src/policy/load-policies.ts';
import { review } from '../../../src/review/review.ts';
import { applyPatch, testContext } from '../../../src/testing/index.ts';
import { managersOf, widget } from '../../cluster/managed-fields/objects.ts';
import { annotated, pathsOf, SEEDED, WIDGET_SHAPE, widgets, withMetadata } from './arbitraries.ts';

const policiesWith = (...sections) =>
  compilePolicies(
    sections.map((section, n) => ({ file: `${n}.json`, text: JSON.stringify({ 'x-kubevet': section }) })),
  );
const contextWith = (managedFields) => ({
  ...testContext({ policies: policiesWith({ group: 'example.com', kind: 'Widget', managedFields }) }),
  listKeys: { forKind: async () => WIDGET_SHAPE },
});
const DEFAULTS = contextWith({});
const ALWAYS = contextWith({ maxBytes: 0 });

function entry(object, manager, operation = 'Update') {
  const fieldsV1 = toFieldsV1(fieldsOf(object, WIDGET_SHAPE.root, new Field()).keys());
  return { manager, operation, apiVersion: object.apiVersion, fieldsType: 'FieldsV1', fieldsV1 };
}

const ownedAs = (object, ...how) => withMetadata(object, { managedFields: [entry(object, ...how)] });

/** What the API server sends on the first server-side apply to an object that has no list. */
function firstApply(old) {
  const added = { apiVersion: old.apiVersion, spec: { replicas: 1 } };
  const managedFields = [entry(added, 'applier', 'Apply'), entry(old, 'before-first-apply')];
  return withMetadata({ ...old, spec: { ...old.spec, ...added.spec } }, { managedFields });
}

async function admit(stage, object, { context = DEFAULTS, username = 'person', ...more } = {}) {
  const admission = { stage, subResource: '', dryRun: false, user: { username }, bytes: 1e6, deadline: {}, ...more };
  const { findings, patch } = await review({ object, admission }, context);
  return { patch, message: findings[0]?.message, stored: applyPatch(object, patch) };
}

const large = widget('large');

test('every patch applies, changes only metadata, and leaves nothing for a second pass', async () => {
  const creators = fc.constantFrom('creator', 'kubectl-create');
  const property = fc.asyncProperty(widgets, widgets, creators, async (first, second, fieldManager) => {
    const pass = async (object, oldObject) => {
      const options = { context: ALWAYS, oldObject, fieldManager };
      let stored = object;
      for (const stage of ['guard', 'mutate']) ({ stored } = await admit(stage, stored, options));
      for (const stage of ['guard', 'mutate']) expect((await admit(stage, stored, options)).patch).toEqual([]);
      expect(stored.spec).toEqual(object.spec);
      return stored;
    };
    const created = await pass(ownedAs(first, fieldManager));
    const replaced = await pass(second, created);
    for (const { metadata } of [created, replaced]) {
      expect([metadata.managedFields, Object.keys(metadata.annotations)]).toEqual([undefined, [STAMP]]);
    }
    const applied = await pass(firstApply(replaced), replaced);
    expect(applied.metadata.annotations).toEqual({});
    expect(managersOf(applied)).toContain('kubevet-stripped');
    expect(managersOf(applied)).not.toContain('before-first-apply');
  });
  await fc.assert(property, SEEDED);
});

test('an annotations map that held only the stamp gets no owner, who would conflict with the next one', async () => {
  const oldObject = annotated(large, { [STAMP]: 'true' });
  const { stored } = await admit('guard', firstApply(oldObject), { oldObject });
  expect(pathsOf(ownedBy(stored.metadata.managedFields, new Field()))).not.toContain('/f:metadata/f:annotations');
});

test.each([
  ['an Apply entry', ownedAs(large, 'tool', 'Apply'), 'server-side apply needs it'],
  ['before-first-apply', ownedAs(large, 'before-first-apply'), 'server-side apply needs it'],
  ['a helm manager', ownedAs(large, 'helm'), 'Helm needs it'],
  ['a Helm release', ownedAs(annotated(large, { [HELM_RELEASE]: 'shop' }), 'tool'), 'Helm needs it'],
  ['a restored list', ownedAs(large, 'kubevet-stripped'), 'given its field owners back'],
  ['full annotations', ownedAs(annotated(large, { a: 'x'.repeat(256 * 1024 - 10) }), 'tool'), 'no room'],
])('an object with %s is left alone, and only people are told', async (_, object, reason) => {
  expect(await admit('mutate', object)).toMatchObject({ patch: [], message: expect.stringContaining(reason) });
  const username = 'system:serviceaccount:a:b';
  expect(await admit('mutate', object, { username })).toMatchObject({ patch: [], message: undefined });
  expect((await admit('mutate', object, { username, dryRun: true })).message).toContain(reason);
});

test('without the schema nothing is stripped, and the guard fails rather than guess', async () => {
  const context = { ...DEFAULTS, listKeys: { forKind: async () => undefined } };
  const message = expect.stringContaining('OpenAPI schema');
  expect(await admit('mutate', ownedAs(large, 'tool'), { context })).toMatchObject({ patch: [], message });
  const oldObject = annotated(large, { [STAMP]: 'true' });
  await expect(admit('guard', firstApply(oldObject), { context, oldObject })).rejects.toThrow('no OpenAPI v3 schema');
});

test('the guard leaves a copied stamp, a list sent by a client, and an object that began empty', async () => {
  const copy = ownedAs(annotated(large, { [STAMP]: 'true' }), 'copier');
  expect((await admit('guard', copy, { oldObject: copy })).patch).toEqual([]);
  const oldObject = annotated(large, { [STAMP]: 'true' });
  expect(managersOf((await admit('guard', ownedAs(large, 'backup'), { oldObject })).stored)).toEqual(['backup']);
  const empty = widget('empty', 0);
  expect((await admit('guard', firstApply(empty), { oldObject: empty })).patch).toEqual([]);
});

test('unconditional removal takes an Apply entry too, and leaves no stamp', async () => {
  const context = contextWith({ mode: 'unconditional' });
  expect((await admit('mutate', ownedAs(large, 'tool', 'Apply'), { context })).stored).toEqual(large);
});

test("a kind's own settings beat a pattern's, and no setting reaches Secrets or Pods", () => {
  const policies = policiesWith(
    { group: 'example.com', kind: 'Widget', managedFields: { maxBytes: 1 } },
    { group: '*', kind: '*', managedFields: { maxBytes: 2, mode: 'warn' } },
  );
  expect(settingsFor(policies, 'Widget.example.com')).toEqual({ maxBytes: 1, mode: 'warn' });
  expect(['Role', 'Secret', 'Pod'].map((kind) => settingsFor(policies, kind).mode)).toEqual(['warn', 'off', 'off']);
  expect(() => testContext({ policies: policiesWith({ group: '', kind: 'Secret', managedFields: {} }) })).toThrow(
    'never stripped',
  );
});
