import { InvalidArgumentError, Option } from 'commander';
import { explain } from '../explain/explain.ts';
import type { Explanation } from '../explain/explanation.ts';
import { MemoryInventory } from '../inventory/memory-inventory.ts';
import { readManifests } from '../manifests/read-manifests.ts';
import { printable } from '../model/text.ts';
import { formatExplanationMermaid } from '../output/explanation-mermaid.ts';
import { formatExplanationText } from '../output/explanation-text.ts';
import { jsonText } from '../output/json-text.ts';
import { remarkOf } from '../output/wording.ts';
import { addClusterOptions, type ClusterFlags, namespaceName } from './cluster-options.ts';
import { addPoliciesOption, type EngineFlags, engineFrom } from './engine-options.ts';
import { ExplainSource, type Wanted } from './explain-source.ts';
import { type Cluster, openClusterIf } from './open-cluster.ts';
import { wantsColour } from './output-options.ts';
import type { DefineCommand } from './program.ts';
import { readOptions } from './read-options.ts';
import { wholeNumber } from './whole-number.ts';

const FORMATS = {
  text: (explanation: Explanation): string => formatExplanationText(explanation, wantsColour()),
  mermaid: formatExplanationMermaid,
  json: jsonText,
};

interface ExplainFlags extends EngineFlags, ClusterFlags {
  namespace?: string;
  objects?: string[];
  cluster?: boolean;
  output: keyof typeof FORMATS;
  limit: number;
}

type Reference = Pick<Wanted, 'kind' | 'name'>;

const HELP = `
Exit codes: 0 explained, 2 could not run, could not read a file or found no such object.

Examples:
  kubevet explain grafanaagent/main -n monitoring
  kubevet explain service/web manifests/
  helm template shop ./chart | kubevet explain servicemonitor/web - -o mermaid`;

export const define: DefineCommand = (command, exit) => {
  command
    .argument('<kind/name>', 'the object, as kubectl names it', reference)
    .argument('[paths...]', 'files, folders, or - for standard input (default: the cluster)')
    .option('-n, --namespace <name>', 'the object’s namespace, and that of objects that name none', namespaceName)
    .option('--objects <paths...>', 'more files or folders')
    .option('--cluster', 'lay the files over the objects in a cluster')
    .addOption(new Option('-o, --output <format>', 'the output format').choices(Object.keys(FORMATS)).default('text'))
    .option(
      '--limit <count>',
      'the matches, and the near misses, to show for each selector',
      wholeNumber(1, 9_999),
      20,
    );
  addPoliciesOption(addClusterOptions(command))
    .addHelpText('after', HELP)
    .action(async (wanted: Reference, given: string[], flags: ExplainFlags) => {
      const paths = [...(flags.objects ?? []), ...given];
      const cluster = await openClusterIf(flags.cluster || paths.length === 0, flags);
      try {
        exit(await print(wanted, paths, flags, cluster));
      } finally {
        cluster?.close();
      }
    });
};

async function print(wanted: Reference, paths: string[], flags: ExplainFlags, cluster?: Cluster): Promise<number> {
  const engine = engineFrom(flags);
  const { manifests, errors } = await readManifests(paths, readOptions(flags.namespace, engine, cluster));
  for (const error of errors) process.stderr.write(`kubevet: ${printable(remarkOf(error))}\n`);
  const objects = manifests.map(({ object }) => object);
  const source = new ExplainSource(objects, cluster);
  const explanation = await explain(await source.find({ ...wanted, namespace: flags.namespace }, engine.policies), {
    engine,
    inventory: objects.length === 0 && cluster ? cluster.inventory : new MemoryInventory(objects, cluster?.inventory),
    load: (name) => source.load(name),
    limit: flags.limit,
  });
  process.stdout.write(FORMATS[flags.output](explanation));
  return errors.length > 0 ? 2 : 0;
}

function reference(text: string): Reference {
  const [, kind, name] = /^([^/]+)\/([^/]+)$/.exec(text) ?? [];
  if (kind && name) return { kind, name };
  throw new InvalidArgumentError('Write KIND/NAME, as in service/web, and give a namespace with -n.');
}
