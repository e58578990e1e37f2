import { readFileSync } from 'node:fs';
import { deployment } from '../test/cluster/managed-fields/objects.ts';
import { startCluster } from '../test/harness/cluster.ts';
import { installCrds, monitoringCrds } from '../test/harness/crds.ts';
import { startKubevet } from '../test/harness/kubevet.ts';

const NEAR_MISS = 'examples/cases/agent-near-miss.yaml';
const MANAGERS = '-o=custom-columns=NAME:.metadata.name,MANAGERS:.metadata.managedFields[*].manager';

const cluster = await startCluster();

async function kubectl(command: string, input?: { file: string; text: string }): Promise<void> {
  const { stdout, stderr } = await cluster.kubectl(command.split(' '), input?.text);
  process.stdout.write(`$ kubectl ${command}${input ? ` < ${input.file}` : ''}\n${stdout}${stderr}`);
}

function heading(text: string): void {
  process.stdout.write(`\n# ${text}\n`);
}

async function showSelectors(): Promise<void> {
  heading('A selector that matches nothing is denied, in a dry run too');
  await kubectl(`apply --dry-run=server -f ${NEAR_MISS}`);
  await kubectl(`apply -f ${NEAR_MISS}`);
  heading('With the label fixed, the next apply passes');
  const text = readFileSync(NEAR_MISS, 'utf8').replace('{ agent: grafana-agent-logs }', '{ agent: grafana-agent }');
  await kubectl('apply -f -', { file: 'fixed.yaml', text });
}

async function showStripping(): Promise<void> {
  const file = (name: string, envVars: number): { file: string; text: string } => ({
    file: `${name}-${envVars}-env-vars.json`,
    text: JSON.stringify(deployment(name, envVars)),
  });
  heading('Oversized managedFields are stripped; small and server-side applied objects keep theirs');
  await kubectl('apply -f -', file('large', 600));
  await kubectl('apply -f -', file('small', 3));
  await kubectl('apply --server-side -f -', file('applied', 600));
  await kubectl(`get deployments ${MANAGERS}`);
  heading('Server-side apply still prunes');
  await kubectl('apply --server-side -f -', file('applied', 599));
  await kubectl('get deployment/applied -o=custom-columns=LAST:.spec.template.spec.containers[0].env[-1].name');
}

try {
  await installCrds(cluster, monitoringCrds());
  const kubevet = await startKubevet(cluster);
  try {
    await showSelectors();
    heading('An annotation that will churn is admitted with a warning');
    await kubectl('apply -f examples/cases/consul-nodeport.yaml');
    await showStripping();
  } finally {
    await kubevet.stop();
  }
} finally {
  await cluster.stop();
}
