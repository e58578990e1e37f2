import type { KindKey } from '../model/kind.ts';
import { type PathTokens, STAGES } from '../model/path-tokens.ts';
import { repeat } from '../model/repeat.ts';
import type { Stage } from '../model/review-request.ts';
import type { Engine } from '../review/engine.ts';
import { type Logger, warnOf } from '../telemetry/logger.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { type ApiClient, hasStatus } from './api-client.ts';
import { type Addressable, apiPath } from './api-path.ts';
import type { Discovery } from './discovery.ts';
import { ListWatch } from './list-watch.ts';
import { type WebhookSettings, webhookName, webhooksFor } from './webhook-entry.ts';

const API_VERSION = 'admissionregistration.k8s.io/v1';
const VALIDATING = {
  apiVersion: API_VERSION,
  kind: 'ValidatingWebhookConfiguration',
  resource: 'validatingwebhookconfigurations',
};
export const MUTATING = {
  apiVersion: API_VERSION,
  kind: 'MutatingWebhookConfiguration',
  resource: 'mutatingwebhookconfigurations',
};
const RESOURCES: Record<Stage, Addressable> = { validate: VALIDATING, mutate: MUTATING, guard: MUTATING };
const CHECK_INTERVAL_MS = 500;

export interface RegistrationOptions extends WebhookSettings {
  api: ApiClient;
  discovery: Discovery;
  logger: Logger;
  metrics: Metrics;
}

export interface Registered {
  engine: Engine;
  tokens: PathTokens;
  caBundle: string;
}

interface Configuration {
  webhooks?: { name: string; clientConfig: { caBundle?: string } }[];
}

export function configurationName(stage: Stage): string {
  return `kubevet-${stage}`;
}

/** Keeps the three webhook configurations in line with the policies, owning only the fields that it sets. */
export class Registration {
  readonly #options: RegistrationOptions;
  /** Undefined on a replica that does not lead. */
  #inForce: readonly Stage[] | undefined;

  constructor(options: RegistrationOptions) {
    this.#options = options;
    options.metrics.gauge(
      { name: 'kubevet_webhook_registered', help: 'On the leader, 1 while a webhook is current.', labels: ['stage'] },
      () => (this.#inForce ? STAGES.map((stage) => [{ stage }, Number(this.#inForce?.includes(stage))]) : []),
    );
  }

  /** Applies them whenever `wanted` or a configuration changes, until the signal is aborted. */
  async run(wanted: () => Registered, signal: AbortSignal): Promise<void> {
    const { api, discovery, logger } = this.#options;
    const onError = warnOf(logger, 'cannot register the webhooks');
    let edits = 0;
    const edited = (): number => edits++;
    for (const stage of STAGES) {
      const options = { signal, metadataOnly: true, fieldSelector: `metadata.name=${configurationName(stage)}` };
      void new ListWatch(api, RESOURCES[stage], options, {
        changed: edited,
        removed: edited,
        listed: edited,
        failed() {},
      }).run();
    }
    let applied: unknown[] = [];
    let announced = '';
    const reconcile = async (): Promise<void> => {
      const registered = wanted();
      const inputs = [registered.engine, registered.tokens.guard, registered.caBundle, discovery.version, edits];
      if (inputs.every((input, position) => input === applied[position])) return;
      this.#inForce = [];
      const stages = await this.#applyAll(registered);
      this.#inForce = stages;
      applied = inputs;
      if (`${stages}` !== announced) logger.info({ stages }, 'webhooks registered');
      announced = `${stages}`;
    };
    await repeat(reconcile, { everyMs: CHECK_INTERVAL_MS, signal, onError });
    this.#inForce = undefined;
  }

  /** Whether every registered webhook accepts certificates from this CA. */
  async trusts(ca: string): Promise<boolean> {
    for (const stage of STAGES) {
      const configuration = await this.#options.api.find<Configuration>({ path: pathOf(stage) });
      const ours = configuration?.webhooks?.find(({ name }) => name === webhookName(stage));
      if (ours && !Buffer.from(ours.clientConfig.caBundle ?? '', 'base64').includes(ca.trim())) return false;
    }
    return true;
  }

  /** Resolves to the stages that are now in force. Nothing is stripped unless the guard is. */
  async #applyAll({ engine, tokens, caBundle }: Registered): Promise<Stage[]> {
    const resourceOf = (kind: KindKey): string =>
      this.#options.discovery.find(kind)?.resource ?? engine.policies.resourceOf(kind);
    const inForce: Stage[] = [];
    for (const stage of ['guard', 'mutate', 'validate'] as const) {
      const facts = { engine, caBundle, resourceOf, token: tokens[stage] };
      if (stage === 'mutate' && !inForce.includes('guard')) await this.#apply(stage, []);
      else if (await this.#apply(stage, webhooksFor(stage, this.#options, facts))) inForce.push(stage);
    }
    return inForce;
  }

  /** False when the configuration is gone and the role may not create it, which is how an uninstall sticks. */
  async #apply(stage: Stage, webhooks: object[]): Promise<boolean> {
    const { api } = this.#options;
    const { apiVersion, kind } = RESOURCES[stage];
    try {
      await api.apply(pathOf(stage), { apiVersion, kind, metadata: { name: configurationName(stage) }, webhooks });
      return true;
    } catch (error) {
      if (hasStatus(error, 403) && !(await api.find({ path: pathOf(stage) }))) return false;
      throw error;
    }
  }
}

function pathOf(stage: Stage): string {
  return apiPath(RESOURCES[stage], '', configurationName(stage));
}
