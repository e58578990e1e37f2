import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { ApiClient } from '../cluster/api-client.ts';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
}

export function addClusterOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, the pod’s own account, or ~/.kube/config)')
    .option('--context <name>', 'the kubeconfig context (default: the current one)');
}

/** For commands that a person points at a cluster, as with kubectl. `serve` is stricter. */
export async function connect({ kubeconfig, context }: ClusterFlags): Promise<ApiClient> {
  const { ApiClient } = await import('../cluster/api-client.ts');
  const named = kubeconfig ?? process.env.KUBECONFIG?.split(delimiter)[0];
  if (!named && process.env.KUBERNETES_SERVICE_HOST) return new ApiClient('in-cluster');
  return new ApiClient({ kubeconfig: named || join(homedir(), '.kube', 'config'), context });
}

export function namespaceName(name: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) return name;
  throw new InvalidArgumentError('A namespace is up to 63 lowercase letters, digits and dashes.');
}
