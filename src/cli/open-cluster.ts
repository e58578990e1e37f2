import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { ApiClient } from '../cluster/api-client.ts';
import type { Discovery } from '../cluster/discovery.ts';
import type { ConfigSource } from '../cluster/kubeconfig.ts';
import type { Inventory } from '../inventory/inventory.ts';
import type { NamespaceOptions } from '../manifests/namespaces.ts';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';
import type { ClusterFlags } from './cluster-options.ts';

/** A cluster as one command reads it. */
export interface Cluster extends NamespaceOptions {
  api: ApiClient;
  discovery: Discovery;
  inventory: Inventory;
  close(): void;
}

export async function openCluster(flags: ClusterFlags): Promise<Cluster> {
  const { ApiClient } = await import('../cluster/api-client.ts');
  const { Discovery } = await import('../cluster/discovery.ts');
  const { ListedInventory } = await import('../cluster/listed-inventory.ts');
  const api = new ApiClient(configSource(flags));
  const discovery = new Discovery(api);
  await discovery.refresh().catch((error: unknown) => {
    api.close();
    throw new InputError(`cannot read the cluster: ${messageOf(error)}`);
  });
  return {
    api,
    discovery,
    inventory: new ListedInventory(api, discovery),
    namespace: api.namespace,
    scopeOf(kind) {
      const resource = discovery.find(kind);
      return resource && (resource.namespaced ? 'Namespaced' : 'Cluster');
    },
    close: () => api.close(),
  };
}

/** For a command that reads files, and a cluster too under `--cluster`. */
export async function openClusterIf(wanted: boolean | undefined, flags: ClusterFlags): Promise<Cluster | undefined> {
  if (wanted) return openCluster(flags);
  if (flags.kubeconfig ?? flags.context) throw new InputError('--kubeconfig and --context need --cluster');
  return undefined;
}

/** For commands that a person points at a cluster, as with kubectl. `serve` is stricter. */
function configSource({ kubeconfig, context }: ClusterFlags): ConfigSource {
  const listed = kubeconfig ? [kubeconfig] : (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  if (listed.length === 0) {
    return process.env.KUBERNETES_SERVICE_HOST
      ? 'in-cluster'
      : { kubeconfig: join(homedir(), '.kube/config'), context };
  }
  // kubectl passes over a missing file in the list.
  return { kubeconfig: listed.some(existsSync) ? listed.filter(existsSync) : listed, context };
}
