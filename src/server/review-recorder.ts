import type { Finding } from '../model/finding.ts';
import type { ReviewRequest, Stage } from '../model/review-request.ts';
import type { Logger } from '../telemetry/logger.ts';
import type { Counter, Histogram, Metrics } from '../telemetry/metrics.ts';
import type { AdmissionResponse } from './admission-response.ts';

const SECONDS = [0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 1, 2.5, 5];

/** The log lines and metrics of reviews. It records names and rules, never an object's content. */
export class ReviewRecorder {
  readonly #logger: Logger;
  readonly #duration: Histogram;
  readonly #findings: Counter;
  readonly #errors: Counter;

  constructor(logger: Logger, metrics: Metrics) {
    this.#logger = logger;
    this.#duration = metrics.histogram(
      { name: 'kubevet_review_duration_seconds', help: 'Time to answer a review.', labels: ['stage', 'decision'] },
      SECONDS,
    );
    this.#findings = metrics.counter({
      name: 'kubevet_findings_total',
      help: 'Findings at admission.',
      labels: ['rule', 'severity'],
    });
    this.#errors = metrics.counter({
      name: 'kubevet_http_errors_total',
      help: 'Requests answered with an HTTP error, which leaves a write to the failure policy.',
      labels: ['code'],
    });
  }

  answered(stage: Stage, response: AdmissionResponse, startedAt: number): void {
    this.#duration({ stage, decision: decisionOf(response) }, (performance.now() - startedAt) / 1000);
  }

  found({ admission }: ReviewRequest, findings: readonly Finding[]): void {
    const [first] = findings;
    if (!first) return;
    for (const { rule, severity } of findings) this.#findings({ rule, severity });
    const { kind, namespace, name, severity } = first;
    const rules = [...new Set(findings.map(({ rule }) => rule))];
    const fields = { kind, namespace, name, rules, user: admission?.user.username, dryRun: admission?.dryRun };
    this.#logger.info(fields, severity === 'deny' ? 'denied' : 'warned');
  }

  failed(status: number, error: unknown): void {
    this.#errors({ code: `${status}` });
    if (status !== 500) return;
    // A message can quote the object that caused it. The frames cannot.
    const { name, stack = '' } = error as Error;
    this.#logger.error({ error: name, at: stack.match(/^ {4}at .*/gm) }, 'review failed');
  }
}

function decisionOf({ allowed, patch, warnings }: AdmissionResponse): string {
  if (!allowed) return 'denied';
  if (patch) return 'patched';
  return warnings ? 'warned' : 'allowed';
}
