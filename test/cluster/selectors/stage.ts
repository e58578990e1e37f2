import { afterAll, beforeAll } from 'vitest';
import { startApiProxy } from '../../harness/api-proxy.ts';
import { startCluster } from '../../harness/cluster.ts';
import { installCrds, monitoringCrds } from '../../harness/crds.ts';
import { startKubevet } from '../../harness/kubevet.ts';

const PLURALS = { GrafanaAgent: 'grafanaagents', LogsInstance: 'logsinstances', ServiceMonitor: 'servicemonitors' };

/** A cluster with the monitoring CRDs, and a kubevet that reaches it through a proxy. It fails closed, so silence is a verdict. */
export function useStage(args = []) {
  let namespaces = 0;
  const stage = {
    /** Makes a new namespace, and returns its name. */
    async namespace(labels = {}) {
      const metadata = { name: `team-${++namespaces}`, labels };
      await stage.cluster.api.json({ method: 'POST', path: '/api/v1/namespaces', body: { metadata } });
      return metadata.name;
    },
    /** A create without kubectl's start-up in between. It rejects when it is denied. */
    create(body) {
      const path = `/apis/${body.apiVersion}/namespaces/${body.metadata.namespace}/${PLURALS[body.kind]}`;
      return stage.cluster.api.json({ method: 'POST', path, body });
    },
  };
  beforeAll(async () => {
    stage.cluster = await startCluster();
    await installCrds(stage.cluster, monitoringCrds());
    stage.proxy = await startApiProxy(stage.cluster);
    const { kubeconfig } = stage.proxy;
    stage.kubevet = await startKubevet(stage.cluster, { kubeconfig, args: ['--failure-policy', 'Fail', ...args] });
  });
  afterAll(async () => {
    await stage.kubevet?.stop();
    stage.proxy?.stop();
    await stage.cluster?.stop();
  });
  return stage;
}
