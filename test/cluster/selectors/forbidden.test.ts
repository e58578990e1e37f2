import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../../harness/cluster.ts';
import { installCrds, monitoringCrds } from '../../harness/crds.ts';
import { startKubevet } from '../../harness/kubevet.ts';
import { agent } from '../../harness/monitoring.ts';
import { until } from '../../harness/processes.ts';

test('a forbidden list allows the write with a warning, and a later grant needs no restart', async () => {
  const cluster = await startCluster();
  onTestFinished(cluster.stop);
  await installCrds(cluster, monitoringCrds());
  const grant = async (name, resources) => {
    await cluster.kubectl(['create', 'clusterrole', name, '--verb=*', `--resource=${resources}`]);
    await cluster.kubectl([
      'create',
      'clusterrolebinding',
      name,
      `--clusterrole=${name}`,
      '--serviceaccount=default:vet',
    ]);
  };
  await cluster.kubectl(['create', 'serviceaccount', 'vet']);
  await grant('register', 'validatingwebhookconfigurations,mutatingwebhookconfigurations');
  const kubeconfig = cluster.kubeconfigFor((await cluster.kubectl(['create', 'token', 'vet'])).stdout.trim());
  const kubevet = await startKubevet(cluster, { kubeconfig, args: ['--failure-policy', 'Fail'] });
  onTestFinished(() => kubevet.stop());

  const write = () => cluster.apply(agent('main', 'none'), '--dry-run=server');
  expect(await write()).toMatchObject({ code: 0, stderr: expect.stringMatching(/not checked.*the list is forbidden/) });

  await grant('read', 'logsinstances');
  await until('the grant to count', async () => (await write()).code === 1);
  expect((await write()).stderr).toContain('matches no LogsInstance');
});
