import { isPolicyFile, type PolicyFile } from '../policy/policy-files.ts';
import type { ApiClient } from './api-client.ts';
import { apiPath } from './api-path.ts';

const CONFIG_MAPS = { apiVersion: 'v1', kind: 'ConfigMap', resource: 'configmaps' };

/** Read through the API, since a mounted volume would reach each replica up to a minute apart. */
export async function readPolicyConfigMap(api: ApiClient, namespace: string, name: string): Promise<PolicyFile[]> {
  const configMap = await api.find<{ data?: Record<string, string> }>({ path: apiPath(CONFIG_MAPS, namespace, name) });
  return Object.entries(configMap?.data ?? {})
    .filter(([key]) => isPolicyFile(key))
    .map(([key, text]) => ({ file: `configmap/${name}/${key}`, text }));
}
