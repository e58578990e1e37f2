import { type Command, InvalidArgumentError } from 'commander';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
}

export function addClusterOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, the pod’s own account, or ~/.kube/config)')
    .option('--context <name>', 'the kubeconfig context (default: the current one)');
}

export function namespaceName(name: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) return name;
  throw new InvalidArgumentError('A namespace is up to 63 lowercase letters, digits and dashes.');
}
