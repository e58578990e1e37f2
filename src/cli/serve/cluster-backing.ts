import { BackgroundAudit } from '../../audit/background-audit.ts';
import { ApiClient } from '../../cluster/api-client.ts';
import { Discovery } from '../../cluster/discovery.ts';
import { Lease } from '../../cluster/lease.ts';
import { LiveInventory } from '../../cluster/live-inventory.ts';
import { OpenApiListKeys } from '../../cluster/openapi-list-keys.ts';
import { PeerSiblings } from '../../cluster/peer-siblings.ts';
import { readPolicyConfigMap } from '../../cluster/policy-config-map.ts';
import { Registration } from '../../cluster/registration.ts';
import { SharedSecret } from '../../cluster/shared-secret.ts';
import { SubjectAccess } from '../../cluster/subject-access.ts';
import type { WebhookSettings } from '../../cluster/webhook-entry.ts';
import { DryRunMemory } from '../../inventory/dry-run-memory.ts';
import type { Siblings } from '../../inventory/siblings.ts';
import { pause } from '../../model/repeat.ts';
import type { Engine } from '../../review/engine.ts';
import type { Backing, ServeParts } from './backing.ts';
import { hostsOf, type ServeFlags } from './flags.ts';
import { type Identity, loadIdentity } from './identity.ts';

/** After this long a replica serves with what it has. Live reads stand in for the kinds still being listed. */
const SYNC_TIMEOUT_MS = 30_000;

export async function backByCluster({ flags, logger, metrics, reloader }: ServeParts): Promise<Backing> {
  const { kubeconfig, context, namespace = '' } = flags;
  const api = new ApiClient(kubeconfig ? { kubeconfig, context } : 'in-cluster');
  const discovery = new Discovery(api);
  const inventory = new LiveInventory({ api, discovery, logger, metrics, readSecrets: flags.readSecrets === true });
  const registration = flags.register
    ? new Registration({ api, discovery, logger, metrics, ...webhookSettings(flags) })
    : undefined;
  let term: AbortSignal | undefined;
  const isLeading = (): boolean => term?.aborted === false;
  metrics.gauge({ name: 'kubevet_leader', help: '1 on the replica that registers, rotates and audits.' }, () => [
    [{}, Number(isLeading())],
  ]);
  const identity = await loadIdentity(flags, {
    secret: flags.secret ? new SharedSecret(api, { namespace, name: flags.secret }) : undefined,
    isLeading,
    isTrusted: async (ca) => (await registration?.trusts(ca)) ?? true,
  });
  const readPolicies: Backing['readPolicies'] = async () =>
    flags.policyConfigmap ? readPolicyConfigMap(api, namespace, flags.policyConfigmap) : [];
  reloader.offerEachValid(await readPolicies());

  const surroundings = {
    inventory,
    access: new SubjectAccess(api, discovery),
    siblings: siblingsFor(flags, api, identity),
    listKeys: new OpenApiListKeys(api),
  };
  const updateNeeds = (): void =>
    inventory.setNeeds(reloader.engine.needs.filter(({ atRestOnly }) => !atRestOnly || (flags.audit && isLeading())));
  const lead = (signal: AbortSignal): void => {
    term = signal;
    updateNeeds();
    signal.addEventListener('abort', updateNeeds);
    const engine = (): Engine => reloader.engine;
    if (flags.audit) void new BackgroundAudit({ api, discovery, inventory, engine, logger, metrics }).run(signal);
    void registration?.run(
      () => ({ engine: reloader.engine, tokens: identity.tokens(), caBundle: identity.keeper.bundle }),
      signal,
    );
  };
  let ready = false;
  return {
    identity,
    surroundings,
    readPolicies,
    isReady: () => ready,
    engineChanged: updateNeeds,
    async run({ draining, stopped }) {
      updateNeeds();
      const watching = inventory.run(stopped);
      const giveUpAt = Date.now() + SYNC_TIMEOUT_MS;
      while (!inventory.settled && Date.now() < giveUpAt && !draining.aborted) await pause(20, draining);
      ready = true;
      // A fail-closed webhook that is registered before its Service has an endpoint would refuse writes.
      const { siblings } = surroundings;
      if (flags.failurePolicy === 'Fail' && siblings instanceof PeerSiblings) await siblings.untilOneServes(draining);
      if (flags.lease) await new Lease(api, { namespace, name: flags.lease }, logger).run(lead, draining);
      else if (!draining.aborted) lead(draining);
      await watching;
      api.close();
    },
  };
}

function webhookSettings(flags: ServeFlags): WebhookSettings {
  const { url, service = '', port, namespace, failurePolicy, timeout } = flags;
  return {
    address: url ? { url } : { service: { namespace: namespace ?? '', name: service, port } },
    failurePolicy,
    timeoutSeconds: timeout,
    exemptNamespaces: ['kube-system', 'kube-node-lease', ...(namespace ? [namespace] : [])],
  };
}

function siblingsFor(flags: ServeFlags, api: ApiClient, { keeper, tokens }: Identity): Siblings {
  if (!flags.peers) return new DryRunMemory();
  return new PeerSiblings({
    api,
    namespace: flags.namespace ?? '',
    labelSelector: flags.peers,
    port: flags.port,
    servername: hostsOf(flags)[0],
    credentials: () => ({ ca: keeper.bundle, token: tokens().peers }),
  });
}
