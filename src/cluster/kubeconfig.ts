// The package's entry point loads every generated API class, which costs about 300 ms and 60 MiB more.
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';

export type ConfigSource = { kubeconfig: string | readonly string[]; context?: string | undefined } | 'in-cluster';

/** Reads the named files, or the pod's service account. It never looks for a cluster by itself. */
export function loadKubeconfig(source: ConfigSource): KubeConfig {
  const config = new KubeConfig();
  if (source === 'in-cluster') {
    config.loadFromCluster();
    return config;
  }
  const files = [source.kubeconfig].flat().map(readFile);
  // As with kubectl, the first file that sets a name counts. The library's own merge refuses a repeated name.
  config.loadFromOptions({
    clusters: files.flatMap(({ clusters }) => clusters),
    users: files.flatMap(({ users }) => users),
    contexts: files.flatMap(({ contexts }) => contexts),
    currentContext: source.context || (files.find(({ currentContext }) => currentContext)?.currentContext ?? ''),
  });
  return config;
}

function readFile(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file);
  } catch (error) {
    throw new InputError(`cannot read the kubeconfig ${file}: ${messageOf(error).split('\n')[0]}`);
  }
  return config;
}
