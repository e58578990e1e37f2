import { addToGroup } from '../model/group-by.ts';
import { type Fault, type ShownFinding, type Subject, splitKey } from './faults.ts';

/** With the limit on a finding's text, this keeps a Report well under etcd's limit for one object. */
export const MAX_RESULTS = 200;
const SOURCE = 'kubevet';

interface Result {
  subject: Subject;
  finding: ShownFinding;
}

/** The faults of each namespace that has any. Cluster-scoped objects are under the empty string. */
export function byNamespace(kinds: Iterable<ReadonlyMap<string, Fault>>): Map<string, Fault[]> {
  const grouped = new Map<string, Fault[]>();
  for (const faults of kinds) {
    for (const [key, fault] of faults) addToGroup(grouped, splitKey(key).namespace, fault);
  }
  return grouped;
}

/** The fields of an openreports.io Report. They hold no time and come in a fixed order, so equal findings give equal content. */
export function reportContent(faults: readonly Fault[]): object {
  const summary = { pass: 0, fail: 0, warn: 0, error: 0, skip: 0 };
  const results: Result[] = [];
  for (const { deny, warn, shown } of faults) {
    summary.fail += deny;
    summary.warn += warn;
    if (shown) results.push(...shown.findings.map((finding) => ({ subject: shown.subject, finding })));
  }
  return {
    source: SOURCE,
    configuration: { limits: { maxResults: MAX_RESULTS, statusFilter: ['fail', 'warn'] } },
    summary,
    results: results.sort(byImportance).slice(0, MAX_RESULTS).map(resultOf),
  };
}

/** Denials first, then by object. An object's own findings keep their order. */
function byImportance(a: Result, b: Result): number {
  const rank = ({ subject, finding }: Result): string =>
    `${finding.severity} ${subject.kind} ${subject.name} ${subject.apiVersion}`;
  const [first, second] = [rank(a), rank(b)];
  return Number(first > second) - Number(first < second);
}

function resultOf({ subject, finding: { rule, severity, path, text } }: Result): object {
  return {
    source: SOURCE,
    policy: rule,
    rule,
    category: rule.slice(0, rule.indexOf('/')),
    severity: severity === 'deny' ? 'high' : 'medium',
    result: severity === 'deny' ? 'fail' : 'warn',
    resources: [subject],
    message: text,
    properties: { path },
  };
}
