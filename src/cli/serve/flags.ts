import { InputError } from '../../model/input-error.ts';
import type { ClusterFlags } from '../cluster-options.ts';
import type { EngineFlags } from '../engine-options.ts';

export interface ServeFlags extends EngineFlags, ClusterFlags {
  host: string;
  port: number;
  tlsDir?: string;
  clientCa?: string;
  objects?: string[];
  readSecrets?: boolean;
  audit: boolean;
  register?: true;
  url?: string;
  service?: string;
  failurePolicy: 'Ignore' | 'Fail';
  timeout: number;
  namespace?: string;
  secret?: string;
  lease?: string;
  peers?: string;
  policyConfigmap?: string;
  shutdownDelay: number;
  logLevel: string;
}

export function assertCoherent(flags: ServeFlags): void {
  const namesObjects = flags.service || flags.secret || flags.lease || flags.peers || flags.policyConfigmap;
  const problems: [unknown, string][] = [
    [
      !flags.objects && !flags.kubeconfig && !process.env.KUBERNETES_SERVICE_HOST,
      'serve needs an inventory: --objects PATH, or --kubeconfig FILE for a cluster',
    ],
    [
      flags.objects && namesObjects,
      '--service, --secret, --lease, --peers and --policy-configmap need a cluster, not --objects',
    ],
    [!flags.tlsDir && !flags.secret, 'serve needs a place for its certificate: --tls-dir DIR, or --secret NAME'],
    [flags.register && !flags.url && !flags.service, '--register needs --url https://HOST:PORT, or --service NAME'],
    [namesObjects && !flags.namespace, '--service, --secret, --lease, --peers and --policy-configmap need --namespace'],
    [flags.peers && !(flags.service && flags.register), '--peers needs --register and --service'],
  ];
  const problem = problems.find(([found]) => found);
  if (problem) throw new InputError(problem[1]);
}

/** The names that callers use, which the certificate must carry. The first is the API server's. */
export function hostsOf({ service, namespace, url, host }: ServeFlags): [string, ...string[]] {
  if (service) return [`${service}.${namespace}.svc`];
  const named = url ? new URL(url).hostname.replace(/^\[|\]$/g, '') : host;
  const loopback = ['localhost', '127.0.0.1', '::1'].filter((name) => name !== named);
  return [named, ...loopback];
}
