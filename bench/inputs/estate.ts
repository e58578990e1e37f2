import { dump } from 'js-yaml';
import { seeded } from '../../test/harness/seeded.ts';
import * as make from './objects.ts';

const APPS_PER_NAMESPACE = 100;
const APPS_PER_FAULT = 100;

/** A Deployment, a Service and a ServiceMonitor. One monitor and one Service in a hundred have a misspelt selector. */
function monitored(app, position, random) {
  const selects = (turn) => (position % APPS_PER_FAULT === turn ? make.misspell(app.name, random) : app.name);
  return [make.deployment(app), make.service(app, selects(1)), make.serviceMonitor(app, selects(2))];
}

/** What a repository of manifests holds. */
export function bundle(count) {
  const random = seeded(3);
  const apps = make.applications(Math.ceil(count / 3), { perNamespace: APPS_PER_NAMESPACE });
  return apps.flatMap((app, position) => monitored(app, position, random)).slice(0, count);
}

/** What a cluster holds: `count` objects that are all watched and audited, their Namespaces and one Prometheus. */
export function estate(count) {
  const random = seeded(4);
  const apps = make.applications(count / 5, { perNamespace: APPS_PER_NAMESPACE });
  const objects = apps.flatMap((app, position) => [
    ...monitored(app, position, random),
    make.logsInstance(app),
    make.grafanaAgent(app),
  ]);
  const namespaces = [...new Set(apps.map(({ namespace }) => namespace))].map(make.namespace);
  return { apps, objects: [...namespaces, make.prometheus(apps[0]), ...objects] };
}

export const toYaml = (objects) => objects.map((object) => dump(JSON.parse(JSON.stringify(object)))).join('---\n');
