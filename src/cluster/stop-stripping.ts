import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../model/input-error.ts';
import { quote } from '../model/text.ts';
import type { ApiClient } from './api-client.ts';
import { apiPath } from './api-path.ts';
import { MUTATING } from './registration.ts';
import { webhookName } from './webhook-entry.ts';

/** API servers learn of the deletion from a watch, and writes that were admitted before it are still in flight. */
const SETTLE_MS = 3_000;

interface Configuration {
  webhooks?: { name: string }[];
}

/**
 * Deletes the configuration, since a replica would repair an emptied one. False when there is none. The guard has a
 * configuration of its own, and stays.
 */
export async function stopStripping(api: ApiClient, name: string, dryRun: boolean): Promise<boolean> {
  const path = apiPath(MUTATING, '', name);
  const configuration = await api.find<Configuration>({ path });
  if (!configuration) return false;
  const other = configuration.webhooks?.find((webhook) => webhook.name !== webhookName('mutate'));
  if (other) {
    throw new InputError(
      `${quote(name)} has the webhook ${quote(other.name)}, so it is not the one that strips; nothing was changed`,
    );
  }
  await api.find({ method: 'DELETE', path, query: { dryRun: dryRun ? 'All' : undefined } });
  if (dryRun) return true;
  await sleep(SETTLE_MS);
  if (await api.find({ path })) {
    throw new InputError(
      `${quote(name)} was created again, so stripping goes on. Stop "kubevet serve --register", or whatever else creates it, and run this again`,
    );
  }
  return true;
}
