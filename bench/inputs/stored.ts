const CREATED = '2026-01-01T00:00:00Z';

export function uidFrom({ below }) {
  const hex = (digits) => Array.from({ length: digits }, () => below(16).toString(16)).join('');
  return [8, 4, 4, 4, 12].map(hex).join('-');
}

/** An object with the metadata that the API server adds, managedFields included. */
export function stored(object, random, manager = 'kubectl-create') {
  const { apiVersion, kind, metadata, ...body } = object;
  const fieldsV1 = ownership({ metadata: { labels: metadata.labels }, ...body });
  const managedFields = [{ manager, operation: 'Update', apiVersion, time: CREATED, fieldsType: 'FieldsV1', fieldsV1 }];
  return { ...object, metadata: { ...metadata, uid: uidFrom(random), creationTimestamp: CREATED, managedFields } };
}

function ownership(value) {
  if (typeof value !== 'object') return {};
  const steps = Array.isArray(value)
    ? value.filter(({ name }) => name).map((item) => [`k:${JSON.stringify({ name: item.name })}`, item])
    : Object.entries(value).map(([name, child]) => [`f:${name}`, child]);
  const present = steps.filter(([, child]) => child !== undefined);
  return Object.fromEntries(present.map(([step, child]) => [step, ownership(child)]));
}
