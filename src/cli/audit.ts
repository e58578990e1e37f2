import { auditOnce } from '../audit/audit-once.ts';
import { concernedKinds } from '../audit/audited-kinds.ts';
import { hasStatus } from '../cluster/api-client.ts';
import type { ApiResource } from '../cluster/discovery.ts';
import { InputError } from '../model/input-error.ts';
import type { Report } from '../output/report.ts';
import { counted } from '../output/wording.ts';
import type { Engine } from '../review/engine.ts';
import { addClusterOptions, type ClusterFlags, namespaceName } from './cluster-options.ts';
import { addEngineOptions, type EngineFlags, engineFrom } from './engine-options.ts';
import { kindsNamed } from './kind-name.ts';
import { type Cluster, openCluster } from './open-cluster.ts';
import { addOutputOptions, type OutputFlags, printReport } from './output-options.ts';
import type { DefineCommand } from './program.ts';
import { ProgressLine } from './progress-line.ts';

interface AuditFlags extends EngineFlags, ClusterFlags, OutputFlags {
  namespace?: string;
  allKinds?: boolean;
}

const HELP = `
It only reads. Exit codes: 0 no denial, 1 a denial, 2 could not run or could not list a kind.

Examples:
  kubevet audit
  kubevet audit servicemonitors services -n shop
  kubevet audit -o json > findings.json`;

export const define: DefineCommand = (command, exit) => {
  command
    .argument('[kinds...]', 'kinds as kubectl names them (default: those that the policies name)')
    .option('-n, --namespace <name>', 'review one namespace (default: the whole cluster)', namespaceName)
    .option('--all-kinds', 'review every kind that can be listed, for the rules that apply to any kind');
  addEngineOptions(addClusterOptions(addOutputOptions(command)))
    .addHelpText('after', HELP)
    .action(async (kinds: string[], flags: AuditFlags) => {
      if (flags.allKinds && kinds.length > 0) throw new InputError('name kinds or give --all-kinds, not both');
      const engine = engineFrom(flags);
      const cluster = await openCluster(flags);
      try {
        if (flags.namespace) await assertNamespace(cluster, flags.namespace);
        const resources = chooseKinds(kinds, flags, engine, cluster);
        exit(printReport(await audit(resources, flags, engine, cluster), flags));
      } finally {
        cluster.close();
      }
    });
};

/** A list in a misspelt namespace is empty, which would read as a clean result. */
async function assertNamespace({ api }: Cluster, name: string): Promise<void> {
  await api.json({ path: `/api/v1/namespaces/${name}` }).catch((error: unknown) => {
    if (hasStatus(error, 404)) throw new InputError(`the cluster has no namespace ${name}`);
  });
}

function chooseKinds(names: string[], flags: AuditFlags, engine: Engine, { discovery }: Cluster): ApiResource[] {
  const listable = discovery.resources().filter(({ verbs }) => verbs.includes('list'));
  const named = [...new Set(names.flatMap((name) => kindsNamed(name, listable)))];
  const outside = flags.namespace && named.find(({ namespaced }) => !namespaced);
  if (outside) throw new InputError(`${outside.key} is in no namespace; leave out --namespace`);
  if (named.length > 0) return named;
  return (flags.allKinds ? listable : concernedKinds(engine, listable))
    .filter(({ namespaced }) => namespaced || !flags.namespace)
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

async function audit(resources: ApiResource[], flags: AuditFlags, engine: Engine, cluster: Cluster): Promise<Report> {
  const progress = new ProgressLine(process.stderr);
  try {
    return await auditOnce(resources, {
      engine,
      api: cluster.api,
      inventory: cluster.inventory,
      namespace: flags.namespace,
      onProgress({ resource, position, objects, findings }) {
        const soFar = `${counted(objects, 'object')} and ${counted(findings, 'finding')} so far`;
        progress.show(`Auditing ${resource.kind}, kind ${position} of ${resources.length}: ${soFar}`);
      },
    });
  } finally {
    progress.end();
  }
}
