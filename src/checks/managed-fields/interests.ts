import type { Interest } from '../../model/interest.ts';
import { type GroupKind, isPattern, kindKey } from '../../model/kind.ts';
import type { PolicySet } from '../../policy/policy-set.ts';
import { settingsFor, strippedKinds } from './kind-settings.ts';
import {
  BEFORE_FIRST_APPLY,
  HELM_RELEASE,
  KUBECTL,
  LAST_APPLIED,
  PLAIN_STAMP,
  STAMP,
  STRIPPED_MANAGER,
} from './stamp.ts';

/** CEL has no JSON encoder, and the length that `format` gives is only close to JSON's. */
const SIZE_MARGIN = 0.9;
const EVERY_KIND: GroupKind = { group: '*', kind: '*' };
const NOT_SECRET_OR_POD = "!(request.kind.group == '' && request.kind.kind in ['Secret', 'Pod'])";
const IS_MAIN_RESOURCE = "(!has(request.subResource) || request.subResource == '')";

type Side = 'object' | 'oldObject';

/** Writes whose managedFields may be over their kind's limit. */
export function stripInterests(policies: PolicySet): Interest[] {
  return strippedKinds(policies).flatMap((kind): Interest[] => {
    const { mode, maxBytes } = settingsFor(policies, kindKey(kind));
    if (mode === 'off') return [];
    const condition = allOf(kind, hasList('object'), isOver('object.metadata.managedFields', maxBytes));
    return [{ ...kind, operations: ['CREATE', 'UPDATE'], condition }];
  });
}

/**
 * Only a write that would give a stripped object a list again is refused while kubevet is down. A stripped object
 * outlives the policy that stripped it, so the stamp is watched for on every kind, though never fail-closed.
 */
export function guardInterests(policies: PolicySet): Interest[] {
  const stamped = hasAnnotation('oldObject', STAMP);
  const stripped = `!${anyEntry('oldObject', "!has(e.subresource) || e.subresource != 'scale'")}`;
  const unmended = `${stripped} && !${anyEntry('object', isManager(STRIPPED_MANAGER))}`;
  const concernsOwners = [
    `${annotation('oldObject', STAMP)} != '${PLAIN_STAMP}'`,
    hasAnnotation('object', LAST_APPLIED),
    hasAnnotation('object', HELM_RELEASE),
    `(has(request.options) && request.options != null && has(request.options.fieldManager) && request.options.fieldManager.startsWith('${KUBECTL}'))`,
  ];
  const needsGuard = anyOf(
    hasList('object'),
    `${annotation('object', STAMP)} != ${annotation('oldObject', STAMP)}`,
    `${IS_MAIN_RESOURCE} && ${anyOf(...concernsOwners)}`,
  );
  const leftOver = `${IS_MAIN_RESOURCE} && ${anyEntry('oldObject', isManager(STRIPPED_MANAGER))}`;
  return [
    { ...onUpdate(EVERY_KIND, [stamped, anyOf(`${unmended} && ${needsGuard}`, leftOver)]), failOpen: true },
    ...strippedKinds(policies).flatMap((kind) => [
      onUpdate(kind, [stamped, hasList('object'), unmended]),
      ...lostStampInterests(kind, policies),
    ]),
  ];
}

/** A write while kubevet was down may have dropped the stamp. Size is then all that tells the object from an empty one. */
function lostStampInterests(kind: GroupKind, policies: PolicySet): Interest[] {
  const { mode, maxBytes } = settingsFor(policies, kindKey(kind));
  if (mode === 'unconditional') return [];
  const resumes = [
    `!${hasList('oldObject')}`,
    hasList('object'),
    `!${anyEntry('object', isManager(STRIPPED_MANAGER))}`,
  ];
  const oversized = anyEntry('object', `${isManager(BEFORE_FIRST_APPLY)} && ${isOver('e', maxBytes)}`);
  return [onUpdate(kind, [...resumes, oversized]), { ...onUpdate(kind, resumes), failOpen: true }];
}

function onUpdate(kind: GroupKind, terms: readonly string[]): Interest {
  return { ...kind, operations: ['UPDATE'], subresources: ['status'], condition: allOf(kind, ...terms) };
}

function allOf(kind: GroupKind, ...terms: string[]): string {
  return (isPattern(kind) ? [NOT_SECRET_OR_POD, ...terms] : terms).join(' && ');
}

function isOver(value: string, maxBytes: number): string {
  return `'%s'.format([${value}]).size() > ${Math.floor(maxBytes * SIZE_MARGIN)}`;
}

function anyOf(...terms: string[]): string {
  return `(${terms.join(' || ')})`;
}

function isManager(name: string): string {
  return `has(e.manager) && e.manager == '${name}'`;
}

function hasList(side: Side): string {
  return `(${hasMetadata(side, 'managedFields')} && ${side}.metadata.managedFields.size() > 0)`;
}

function anyEntry(side: Side, test: string): string {
  return `(${hasMetadata(side, 'managedFields')} && ${side}.metadata.managedFields.exists(e, ${test}))`;
}

function hasAnnotation(side: Side, name: string): string {
  return `(${hasMetadata(side, 'annotations')} && '${name}' in ${side}.metadata.annotations)`;
}

function annotation(side: Side, name: string): string {
  return `(${hasAnnotation(side, name)} ? ${side}.metadata.annotations['${name}'] : '')`;
}

/** Another webhook's patch can leave a null in a custom resource's metadata. */
function hasMetadata(side: Side, field: string): string {
  return `has(${side}.metadata) && has(${side}.metadata.${field}) && ${side}.metadata.${field} != null`;
}
