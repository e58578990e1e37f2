import { loadPolicies } from '../../src/policy/load-policies.ts';
import { admissionReview } from '../../src/testing/admission-review.ts';
import { seeded } from '../../test/harness/seeded.ts';
import * as make from './objects.ts';
import { stored, uidFrom } from './stored.ts';

const MAX_REVIEWS = 10_000;
const MAX_POOL_BYTES = 30e6;
const STAMP = { 'kubevet.dev/stripped': 'true' };

const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });
const isClean = ({ allowed, warnings }) => allowed && !warnings;
const instances = (apps) => apps.map(make.logsInstance);

function agentWrite({ app, padding, random, isUpdate }, selector = undefined) {
  const object = stored(make.grafanaAgent(app, selector, padding), random);
  const oldObject = { ...object, spec: { ...object.spec, image: 'grafana/agent:v0.43.4' } };
  return isUpdate ? { object, oldObject } : { object };
}

/**
 * Each has the objects that a server holds, one write, and the answer that the write must get.
 * `padding` counts the env vars or keys that bring a review to its size.
 */
export const WORKLOADS = {
  admit: { objects: instances, write: agentWrite, isRight: isClean },

  'deny with a near miss': {
    objects: instances,
    write(turn) {
      const selector = { matchLabels: { agent: make.misspell(turn.app.name, turn.random) } };
      return agentWrite({ ...turn, isUpdate: false }, selector);
    },
    // In a large inventory, a dropped letter may be as near to a sibling's name.
    isRight: ({ allowed, status }, { name }) => !allowed && status.message.includes(`has agent=${name.slice(0, -5)}`),
  },

  'set-based selector': {
    objects: instances,
    write(turn) {
      const { env, team } = turn.app;
      const matchExpressions = [
        { key: 'team', operator: 'In', values: [team, 'platform', `team-${turn.random.below(40)}`] },
        { key: 'env', operator: 'NotIn', values: make.ENVIRONMENTS.filter((other) => other !== env) },
        { key: 'agent', operator: 'Exists' },
        { key: 'retired', operator: 'DoesNotExist' },
      ];
      return agentWrite(turn, { matchExpressions });
    },
    isRight: isClean,
  },

  'reverse check': {
    objects: (apps) => apps.map((app) => make.grafanaAgent(app)),
    write({ app, padding, random }) {
      const instance = make.logsInstance(app);
      instance.spec.clients[0].externalLabels = make.configMap(app, padding).data;
      return { object: stored(instance, random) };
    },
    isRight: isClean,
  },

  'monitor, both ways with ports': {
    objects: (apps) => [make.prometheus(apps[0]), ...apps.map((app) => make.service(app))],
    write({ app, padding, random }) {
      const monitor = make.serviceMonitor(app);
      const relabel = ({ name, value }) => ({ targetLabel: name, replacement: value });
      monitor.spec.endpoints[0].relabelings = make.settings(padding, app).map(relabel);
      return { object: stored(monitor, random) };
    },
    isRight: isClean,
  },

  'churn with lookups': {
    objects: (apps) => [
      make.deployment(apps[0], { name: 'sync-catalog', image: 'hashicorp/consul-k8s-control-plane:1.5.0' }),
      ...apps.flatMap((app) => [make.service(app), make.endpointSlice(app)]),
    ],
    write({ app, padding, random }) {
      const service = make.service(app);
      const ports = make.times(padding + 1, (n) => ({ name: `port-${n}`, port: 8000 + n }));
      service.spec = { type: 'NodePort', selector: service.spec.selector, ports };
      return { object: stored(annotated(service, { 'consul.hashicorp.com/service-sync': 'true' }), random) };
    },
    isRight: ({ allowed, warnings }) => allowed && /churn\/consul/.test(warnings),
  },

  strip: {
    stage: 'mutate',
    usualBytes: 60 * 1024,
    objects: (apps) => instances(apps.slice(0, 1)),
    write: ({ app, padding, random }) => ({ object: stored(make.configMap(app, padding), random) }),
    isRight: ({ patch }) => atob(patch).includes('"remove","path":"/metadata/managedFields"'),
  },

  'guard, rebuilding a list': {
    stage: 'guard',
    usualBytes: 100 * 1024,
    objects: (apps) => instances(apps.slice(0, 1)),
    write({ app, padding, random }) {
      const oldObject = annotated(make.configMap(app, padding), STAMP);
      const object = stored(oldObject, random, 'before-first-apply');
      return { object, oldObject, fieldManager: 'applier' };
    },
    isRight: ({ patch }) => atob(patch).includes('kubevet-stripped'),
  },
};

/** Distinct reviews of about `bytes` each, about seeded picks among `apps`. Every other one may be an update. */
export function reviewsOf(workload, apps, bytes) {
  const policies = loadPolicies();
  const random = seeded(5);
  const encode = (app, padding, isUpdate) => {
    const { object, ...write } = workload.write({ app, padding, random, isUpdate });
    const options = { fieldManager: 'kubectl-create', ...write, policies, uid: uidFrom(random) };
    return JSON.stringify(admissionReview(object, options));
  };
  const paddings = [false, true].map((isUpdate) => paddingFor(bytes, (count) => encode(apps[0], count, isUpdate)));
  return make.times(Math.min(MAX_REVIEWS, 2 * Math.ceil(MAX_POOL_BYTES / bytes / 2)), (position) => {
    const app = random.pick(apps);
    return { app, body: encode(app, paddings[position % 2], position % 2 === 1) };
  });
}

function paddingFor(bytes, encode) {
  let padding = 0;
  for (let step = 2 ** Math.floor(Math.log2(bytes / 20)); step >= Math.max(1, padding / 200); step /= 2) {
    if (encode(padding + step).length <= bytes) padding += step;
  }
  return padding;
}
