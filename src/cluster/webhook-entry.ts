import type { Interest } from '../model/interest.ts';
import { type KindKey, kindKey } from '../model/kind.ts';
import type { Stage } from '../model/review-request.ts';
import type { Engine } from '../review/engine.ts';
import { interestCondition, NOT_AN_AUTH_REVIEW, outsideInterests, outsideNamespaces } from './match-condition.ts';

export interface WebhookSettings {
  /** Where the API server finds kubevet. */
  address: { url: string } | { service: { namespace: string; name: string; port: number } };
  /** For the validating webhook. A failed strip costs nothing, and a failed guard must stop the write. */
  failurePolicy: 'Ignore' | 'Fail';
  timeoutSeconds: number;
  /** Exempt from all three, so that the cluster and kubevet can always be repaired. */
  exemptNamespaces: readonly string[];
}

export interface WebhookFacts {
  engine: Engine;
  token: string;
  caBundle: string;
  resourceOf(kind: KindKey): string;
}

export function webhookName(stage: Stage): string {
  return `${stage}.kubevet.dev`;
}

/** The `webhooks` of one configuration. It sets no `namespaceSelector`: that field is atomic, and clouds edit it. */
export function webhooksFor(stage: Stage, settings: WebhookSettings, facts: WebhookFacts): object[] {
  const { engine, token, caBundle } = facts;
  const { address } = settings;
  const path = `/${stage}/${token}`;
  const switchedOff = Object.entries(engine.settings.namespaces ?? {}).filter(([, mode]) => mode === 'off');
  // Stripped objects remain in a namespace that is switched off, so the guard stays in force there.
  const exempt = [...settings.exemptNamespaces, ...(stage === 'guard' ? [] : switchedOff.map(([name]) => name))];
  const entry = (
    name: string,
    failurePolicy: string,
    interests: readonly Interest[],
    taken: readonly Interest[] = [],
  ): object => ({
    name,
    admissionReviewVersions: ['v1'],
    clientConfig: {
      ...('url' in address ? { url: address.url + path } : { service: { ...address.service, path } }),
      caBundle: Buffer.from(caBundle).toString('base64'),
    },
    failurePolicy,
    matchPolicy: 'Equivalent',
    sideEffects: 'None',
    timeoutSeconds: settings.timeoutSeconds,
    rules: rulesFor(interests, facts),
    matchConditions: [
      { name: 'kubevet.dev/not-exempt', expression: `(${outsideNamespaces(exempt)}) && ${NOT_AN_AUTH_REVIEW}` },
      { name: 'kubevet.dev/concerns-a-policy', expression: interestCondition(interests) },
      ...(taken.length > 0 ? [{ name: 'kubevet.dev/not-sent-already', expression: outsideInterests(taken) }] : []),
    ],
  });
  const failurePolicy = { validate: settings.failurePolicy, mutate: 'Ignore', guard: 'Fail' }[stage];
  const isLenient = ({ failOpen }: Interest): boolean => failOpen === true && failurePolicy === 'Fail';
  const usual = engine.interests(stage).filter((interest) => !isLenient(interest));
  const lenient = engine.interests(stage).filter(isLenient);
  return [
    ...(usual.length > 0 ? [entry(webhookName(stage), failurePolicy, usual)] : []),
    ...(lenient.length > 0 ? [entry(`open.${webhookName(stage)}`, 'Ignore', lenient, usual)] : []),
  ];
}

/** Rules cannot name a group's suffix or a kind in any group, so those widen to `*` and the condition narrows them. */
function rulesFor(interests: readonly Interest[], { resourceOf }: WebhookFacts): object[] {
  const rules = new Map<string, Set<string>>();
  for (const interest of interests) {
    const group = interest.group.startsWith('*') ? '*' : interest.group;
    const resource = interest.kind === '*' || group === '*' ? '*' : resourceOf(kindKey(interest));
    const key = JSON.stringify([group, interest.operations, resource === '*']);
    const resources = rules.get(key) ?? new Set<string>();
    rules.set(key, resources.add(resource));
    for (const subresource of interest.subresources ?? []) resources.add(`${resource}/${subresource}`);
  }
  return Array.from(rules, ([key, resources]) => {
    const [group, operations] = JSON.parse(key);
    return { apiGroups: [group], apiVersions: ['*'], operations, resources: [...resources] };
  });
}
