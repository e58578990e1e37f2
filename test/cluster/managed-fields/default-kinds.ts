import { configMap, deployment, service } from './objects.ts';

// One object of each kind that is stripped by default, with the fields whose ownership is easiest to get wrong.

const metadata = {
  name: 'varied',
  labels: configMap('').data,
  finalizers: ['example.com/hold'],
  ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: '1' }],
};

const { selector, template } = deployment('').spec;
const container = {
  name: 'app',
  image: 'shop:1',
  args: ['--a'],
  env: [
    { name: 'TWICE', value: '1' },
    { name: 'TWICE', value: '2' },
    { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
  ],
  ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }],
  volumeMounts: [{ name: 'cache', mountPath: '/a&b' }],
  readinessProbe: { httpGet: { port: 53, httpHeaders: [{ name: 'a', value: 'b' }] } },
};
const pod = {
  containers: [container],
  volumes: [{ name: 'cache', emptyDir: {} }],
  imagePullSecrets: [{ name: 'registry' }],
  tolerations: [{ operator: 'Exists' }],
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule', labelSelector: selector },
  ],
};
const workload = { selector, template: { ...template, spec: pod } };
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const job = { template: { spec: { ...pod, restartPolicy: 'Never' } } };
const backend = { service: { name: 'shop', port: { number: 80 } } };

export const VARIED = [
  ['v1', 'ConfigMap', { data: { a: 'b' }, binaryData: { c: 'ZA==' } }],
  ['v1', 'Service', { spec: service('', 3).spec }],
  ['apps/v1', 'Deployment', { spec: workload }],
  ['apps/v1', 'DaemonSet', { spec: workload }],
  [
    'apps/v1',
    'StatefulSet',
    { spec: { ...workload, volumeClaimTemplates: [{ metadata: { name: 'a' }, spec: claim }] } },
  ],
  ['batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job } } }],
  ['networking.k8s.io/v1', 'Ingress', { spec: { defaultBackend: backend, rules: [{ host: 'a.example.com' }] } }],
  ['example.com/v1', 'Gadget', { spec: { list: [{ name: 'a' }], map: { empty: {}, nested: { a: 1 } } } }],
].map(([apiVersion, kind, content]) => ({ apiVersion, kind, metadata, ...content }));
