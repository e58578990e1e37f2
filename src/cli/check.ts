import { MemoryInventory } from '../inventory/memory-inventory.ts';
import { assignNamespaces } from '../manifests/namespaces.ts';
import { readManifests } from '../manifests/read-manifests.ts';
import { InputError } from '../model/input-error.ts';
import type { Report } from '../output/report.ts';
import { counted } from '../output/wording.ts';
import { checkBundle } from './check-bundle.ts';
import { addClusterOptions, type ClusterFlags, namespaceName } from './cluster-options.ts';
import { addEngineOptions, type EngineFlags, engineFrom } from './engine-options.ts';
import { type Cluster, openClusterIf } from './open-cluster.ts';
import { addOutputOptions, type OutputFlags, printReport } from './output-options.ts';
import type { DefineCommand } from './program.ts';
import { readOptions } from './read-options.ts';

interface CheckFlags extends EngineFlags, ClusterFlags, OutputFlags {
  namespace?: string;
  objects?: string[];
  cluster?: boolean;
}

const HELP = `
Exit codes: 0 no denial, 1 a denial, 2 could not run or could not read a file.

Examples:
  kubevet check manifests/
  helm template shop ./chart | kubevet check - -n shop
  kubevet check monitor.yaml --cluster
  kubevet check apps/ --objects platform/ -o sarif > kubevet.sarif`;

export const define: DefineCommand = (command, exit) => {
  command
    .argument('[paths...]', 'files, folders, or - for standard input (default: standard input)')
    .option('-n, --namespace <name>', 'for objects that name none (default: default, or the context’s)', namespaceName)
    .option('--objects <paths...>', 'objects that exist too, and are not reviewed')
    .option('--cluster', 'lay the files over the objects in a cluster');
  addEngineOptions(addClusterOptions(addOutputOptions(command)))
    .addHelpText('after', HELP)
    .action(async (paths: string[], flags: CheckFlags) => {
      if (paths.length === 0 && process.stdin.isTTY) throw new InputError('name a file or a folder to check');
      const cluster = await openClusterIf(flags.cluster, flags);
      try {
        exit(printReport(await check(paths.length > 0 ? paths : ['-'], flags, cluster), flags));
      } finally {
        cluster?.close();
      }
    });
};

async function check(paths: string[], flags: CheckFlags, cluster: Cluster | undefined): Promise<Report> {
  const engine = engineFrom(flags);
  const options = readOptions(flags.namespace, engine, cluster);
  const { manifests, errors, skipped, hasEmptyList } = await readManifests(paths, options);
  // An empty pipe usually means that the command before it failed.
  if (manifests.length + errors.length === 0 && !hasEmptyList) {
    const where = paths.map((path) => (path === '-' ? 'standard input' : path)).join(', ');
    throw new InputError(`no Kubernetes objects in ${where}${skipped ? `; skipped ${counted(skipped, 'file')}` : ''}`);
  }
  const context = await readManifests(flags.objects ?? [], options);
  const others = context.manifests.map(({ object }) => object);
  // A CRD on one side may give the scope of a kind on the other.
  if (others.length > 0) assignNamespaces([...others, ...manifests.map(({ object }) => object)], options);
  const found = await checkBundle(manifests, { engine, existing: new MemoryInventory(others, cluster?.inventory) });
  return { ...found, objects: manifests.length, errors: [...errors, ...context.errors], skipped };
}
