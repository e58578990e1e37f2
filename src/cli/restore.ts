import { ApiError, hasStatus } from '../cluster/api-client.ts';
import type { ApiResource } from '../cluster/discovery.ts';
import { type Candidate, type Restoration, Restorer } from '../cluster/restorer.ts';
import { stopStripping } from '../cluster/stop-stripping.ts';
import { InputError } from '../model/input-error.ts';
import { messageOf, printable } from '../model/text.ts';
import { counted, subjectOf } from '../output/wording.ts';
import { loadPolicies } from '../policy/load-policies.ts';
import { addClusterOptions, type ClusterFlags } from './cluster-options.ts';
import { addPoliciesOption } from './engine-options.ts';
import { type Cluster, openCluster } from './open-cluster.ts';
import type { DefineCommand } from './program.ts';

interface RestoreFlags extends ClusterFlags {
  policies?: string[];
  dryRun?: boolean;
  stopStripping?: string;
}

const CALLS_AT_ONCE = 4;
const KINDS_SHOWN = 5;
const HELP = `
Run it before you uninstall kubevet. Without the guard, kubectl and GitOps tools can delete other
writers' fields from a stripped object. It changes metadata only, and needs no running webhook.
Exit codes: 0 nothing was left stripped, 2 an object or a kind could not be handled.

Examples:
  kubevet restore --dry-run
  kubevet restore --stop-stripping kubevet-mutate`;

export const define: DefineCommand = (command, exit) => {
  addClusterOptions(addPoliciesOption(command))
    .option('--dry-run', 'list what would be restored, and change nothing')
    .option('--stop-stripping <name>', 'first delete this mutating webhook configuration, so nothing more is stripped')
    .addHelpText('after', HELP)
    .action(async (flags: RestoreFlags) => {
      const policies = loadPolicies(flags.policies);
      const cluster = await openCluster(flags);
      try {
        exit(await restore(cluster, new Restorer(cluster.api, policies), flags));
      } catch (error) {
        const isFromCluster = error instanceof ApiError || (error as NodeJS.ErrnoException).code !== undefined;
        throw isFromCluster ? new InputError(`cannot use the cluster: ${messageOf(error)}`) : error;
      } finally {
        cluster.close();
      }
    });
};

async function restore({ api, discovery }: Cluster, restorer: Restorer, flags: RestoreFlags): Promise<number> {
  const { dryRun = false, stopStripping: name } = flags;
  if (name === '') throw new InputError('--stop-stripping needs a name, such as kubevet-mutate');
  if (name !== undefined) {
    const outcome = (await stopStripping(api, name, dryRun))
      ? `${dryRun ? 'Would delete' : 'Deleted'} the`
      : 'There is no';
    report(`${outcome} mutating webhook configuration ${name}.`);
  }
  const { candidates, missedKinds } = await search(restorer, restorer.kindsToSearch(discovery.resources()));
  const { restored, failed } = await restoreAll(restorer, candidates, dryRun);
  const faults = [
    failed > 0 ? ` ${counted(failed, 'object')} could not be restored.` : '',
    missedKinds > 0 ? ` ${counted(missedKinds, 'stripped kind')} could not be searched.` : '',
  ].join('');
  report(`${dryRun ? 'Would restore' : 'Restored'} ${counted(restored, 'object')}.${faults}`);
  return faults ? 2 : 0;
}

/** A kind that no policy strips may be forbidden or broken, and must not stand in the way of an uninstall. */
async function search(
  restorer: Restorer,
  kinds: ApiResource[],
): Promise<{ candidates: Candidate[]; missedKinds: number }> {
  note(`Searching ${counted(kinds.length, 'kind')}...`);
  const found = new Map<ApiResource, Candidate[]>();
  const forbidden: string[] = [];
  let missedKinds = 0;
  await inTurns(kinds, async (resource) => {
    try {
      found.set(resource, await restorer.search(resource));
    } catch (error) {
      const matters = restorer.isStrippedKind(resource);
      if (matters) missedKinds++;
      if (!matters && hasStatus(error, 403)) forbidden.push(resource.key);
      else note(`${matters ? 'error' : 'note'}: cannot list ${resource.key}: ${messageOf(error)}`);
    }
  });
  if (forbidden.length > 0) {
    const examples = forbidden.sort().slice(0, KINDS_SHOWN).join(', ');
    note(
      `note: skipped ${counted(forbidden.length, 'kind')} that no policy strips and you may not list, such as ${examples}`,
    );
  }
  return { candidates: kinds.flatMap((resource) => found.get(resource) ?? []), missedKinds };
}

async function restoreAll(
  restorer: Restorer,
  candidates: Candidate[],
  dryRun: boolean,
): Promise<{ restored: number; failed: number }> {
  const tally = { restored: 0, failed: 0 };
  const outcomes: Record<Restoration, string> = {
    restored: dryRun ? 'would be restored' : 'restored',
    untracked: 'left without managedFields: it is too large for them, or a webhook removed them',
    'not-stripped': 'is no longer stripped',
  };
  let done = 0;
  await inTurns(candidates, async (candidate) => {
    const subject = subjectOf({ ...candidate, kind: candidate.resource.key });
    const progress = (): string => `[${++done}/${candidates.length}] ${subject}`;
    try {
      const outcome = await restorer.restore(candidate, dryRun);
      if (outcome === 'restored') tally.restored++;
      report(`${progress()} ${outcomes[outcome]}`);
    } catch (error) {
      tally.failed++;
      note(`${progress()} failed: ${messageOf(error)}`);
    }
  });
  return tally;
}

async function inTurns<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
  const queue = items.values();
  const drain = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, drain));
}

function report(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}
