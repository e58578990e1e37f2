import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isPolicyFile, type PolicyFile } from '../policy/policy-files.ts';
import type { ApiClient } from './api-client.ts';
import { apiPath } from './api-path.ts';

const CONFIG_MAPS = { apiVersion: 'v1', kind: 'ConfigMap', resource: 'configmaps' };

interface ConfigMap {
  data?: Record<string, string>;
  binaryData?: Record<string, string>;
}

/** Read through the API, since a mounted volume would reach each replica up to a minute apart. */
export async function readPolicyConfigMap(api: ApiClient, namespace: string, name: string): Promise<PolicyFile[]> {
  const configMap = await api.find<ConfigMap>({ path: apiPath(CONFIG_MAPS, namespace, name) });
  // kubectl stores a file that is not UTF-8, such as PowerShell's UTF-16, as binary data.
  const decoded = Object.entries(configMap?.binaryData ?? {}).map(
    ([key, base64]) => [key, legacyHookDecode(Buffer.from(base64, 'base64'), 'utf-8')] as const,
  );
  return [...Object.entries(configMap?.data ?? {}), ...decoded]
    .filter(([key]) => isPolicyFile(key))
    .map(([key, text]) => ({ file: `configmap/${name}/${key}`, text }));
}
