import { type ApiClient, hasStatus } from '../cluster/api-client.ts';
import type { ApiResource } from '../cluster/discovery.ts';
import { listPages } from '../cluster/list-pages.ts';
import { reasonFor } from '../cluster/read-view.ts';
import type { Finding } from '../model/finding.ts';
import type { Note, Report } from '../output/report.ts';
import { type ReviewContext, review } from '../review/review.ts';
import { isAuditedByMetadata } from './audited-kinds.ts';

export interface AuditProgress {
  resource: ApiResource;
  /** From 1. */
  position: number;
  objects: number;
  findings: number;
}

export interface AuditOptions extends ReviewContext {
  api: ApiClient;
  /** Every namespace, and the cluster-scoped objects, when absent. */
  namespace?: string | undefined;
  /** Called after each page. */
  onProgress(progress: AuditProgress): void;
}

interface Tally extends Report {
  findings: Finding[];
  errors: Note[];
  notes: Note[];
}

/** Reviews the stored objects of these kinds, a page at a time. A kind that cannot be listed does not stop the rest. */
export async function auditOnce(resources: readonly ApiResource[], options: AuditOptions): Promise<Report> {
  const tally: Tally = { findings: [], errors: [], notes: [], objects: 0 };
  for (const [at, resource] of resources.entries()) {
    const onPage = (): void =>
      options.onProgress({ resource, position: at + 1, objects: tally.objects, findings: tally.findings.length });
    const failure = await reviewKind(resource, options, { tally, onPage });
    if (failure === undefined || hasStatus(failure, 404)) continue;
    const message = `${resource.key} was not audited: ${reasonFor(failure)}.`;
    const isUngranted = hasStatus(failure, 403) && isAuditedByMetadata(options.engine, resource.key);
    (isUngranted ? tally.notes : tally.errors).push({ message });
  }
  return tally;
}

/** Resolves to the error that ended the list, if one did. An error in a review is thrown. */
async function reviewKind(
  resource: ApiResource,
  options: AuditOptions,
  { tally, onPage }: { tally: Tally; onPage(): void },
): Promise<unknown> {
  const { api, engine, namespace } = options;
  const pages = listPages(api, resource, { namespace, metadataOnly: isAuditedByMetadata(engine, resource.key) });
  for (;;) {
    const next = await pages.next().catch((error: unknown) => ({ error }));
    if ('error' in next) return next.error;
    if (next.done) return undefined;
    for (const object of next.value.items) {
      for (const finding of (await review({ object }, options)).findings) tally.findings.push(finding);
    }
    tally.objects += next.value.items.length;
    onPage();
  }
}
