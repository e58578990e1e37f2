import { repeat } from '../../src/model/repeat.ts';
import { binary } from './binaries.ts';
import { preparePod } from './pod.ts';
import { start } from './processes.ts';

const MERGE = { method: 'PATCH', contentType: 'application/merge-patch+json' };

/** The real workload controllers, and a stand-in for the scheduler and kubelet that runs one namespace's pods. */
export function startKubelet(cluster, { namespace, apiServer }) {
  const { api } = cluster;
  const base = `/api/v1/namespaces/${namespace}/pods`;
  const controllers = start(binary('kube-controller-manager'), [
    `--kubeconfig=${cluster.kubeconfig}`,
    '--controllers=deployment,replicaset,job,garbagecollector',
    '--leader-elect=false',
    '--secure-port=0',
  ]);
  /** Every pod that has run, by name. */
  const pods = new Map();
  const setStatus = (name, status) => api.json({ ...MERGE, path: `${base}/${name}/status`, body: { status } });

  async function admit(object) {
    const { name } = object.metadata;
    const pod = await preparePod(cluster, object, { apiServer });
    const binding = { metadata: { name }, target: { kind: 'Node', name: 'node' } };
    if (!object.spec.nodeName) await api.json({ method: 'POST', path: `${base}/${name}/binding`, body: binding });
    await setStatus(name, { phase: 'Running', podIP: pod.ip, podIPs: [{ ip: pod.ip }] });
    return Object.assign(pod, { labels: object.metadata.labels });
  }

  async function terminate(pod, name) {
    if (!pod?.process.running()) {
      return api.json({ method: 'DELETE', path: `${base}/${name}`, query: { gracePeriodSeconds: 0 } });
    }
    if (pod.terminatingSince) return;
    pod.terminatingSince = Date.now();
    pod.process.signal('SIGTERM');
  }

  async function follow({ metadata: { name, deletionTimestamp }, spec, status }) {
    const pod = pods.get(name);
    if (deletionTimestamp) return terminate(pod, name);
    if (!pod) return;
    if (spec.restartPolicy === 'Never' && pod.exitCode !== undefined) {
      return setStatus(name, { phase: pod.exitCode === 0 ? 'Succeeded' : 'Failed' });
    }
    await pod.mount();
    await probe(pod, status);
  }

  async function probe(pod, status) {
    pod.ready = pod.process.running() && (pod.ready || (kubelet.probing && (await pod.passesReadiness())));
    const ready = pod.ready ? 'True' : 'False';
    if (status.conditions?.find(({ type }) => type === 'Ready')?.status === ready) return;
    await setStatus(pod.name, { conditions: [{ type: 'Ready', status: ready }] });
  }

  async function sync() {
    const { items } = await api.json({ path: base });
    const pending = items.filter(({ metadata }) => !pods.has(metadata.name) && !metadata.deletionTimestamp);
    // Pods are started only in full sets, so that replicas race each other.
    if (pending.length > 0 && items.length >= kubelet.startTogether) {
      for (const pod of await Promise.all(pending.map(admit))) {
        pod.start();
        pods.set(pod.name, pod);
      }
    }
    await Promise.all(items.map(follow));
  }

  const stopping = new AbortController();
  const kubelet = {
    startTogether: 1,
    /** While false, no pod becomes ready. */
    probing: true,
    pods: () => [...pods.values()],
    async stop() {
      stopping.abort();
      await syncing;
      await Promise.all([controllers.stop(), ...kubelet.pods().map((pod) => pod.process.stop())]);
    },
  };
  const syncing = repeat(sync, { everyMs: 250, signal: stopping.signal, onError() {} });
  return kubelet;
}
