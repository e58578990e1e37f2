import type { Metrics, Sample } from '../telemetry/metrics.ts';
import type { KindAudit } from './kind-audit.ts';

/** Only the replica that audits has samples, so a sum over replicas counts nothing twice. */
export function declareGauges(metrics: Metrics, audits: () => Iterable<KindAudit>): void {
  const perKind = (name: string, help: string, measure: (audit: KindAudit) => number): void =>
    metrics.gauge({ name, help, labels: ['kind'] }, () =>
      Array.from(audits(), (audit): Sample => [{ kind: audit.resource.key }, measure(audit)]),
    );
  perKind('kubevet_audit_objects', 'Stored objects that the audit has reviewed.', ({ objects }) => objects);
  perKind(
    'kubevet_audit_unreported_objects',
    'Objects with findings that get no Event or Report result, because their kind has too many.',
    ({ faults }) => faults.unshown,
  );
  perKind('kubevet_audit_failing', '1 while the audit cannot list or watch a kind.', ({ failure }) =>
    Number(failure !== undefined),
  );
  metrics.gauge(
    { name: 'kubevet_audit_findings', help: 'Findings in stored objects.', labels: ['kind', 'severity'] },
    () =>
      [...audits()].flatMap(({ resource, faults }) =>
        Object.entries(faults.total).map(([severity, count]): Sample => [{ kind: resource.key, severity }, count]),
      ),
  );
}
