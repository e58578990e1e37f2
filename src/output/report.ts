import type { Finding } from '../model/finding.ts';

export interface ShownFinding extends Finding {
  /** The text of `line`, for formats that quote it. */
  source?: string | undefined;
}

/** Worth knowing, but no fault of an object. It never changes the exit code. */
export interface Note {
  message: string;
  file?: string;
  line?: number;
}

/** What one run of `check` or `audit` has to say. */
export interface Report {
  findings: readonly ShownFinding[];
  /** The number of objects that were reviewed. */
  objects: number;
  /** What could not be read. */
  errors?: readonly Note[];
  notes?: readonly Note[];
  /** The number of files that are not manifests. */
  skipped?: number;
  warningsAsErrors?: boolean | undefined;
}

export function fails({ severity }: Finding, { warningsAsErrors }: Report): boolean {
  return severity === 'deny' || warningsAsErrors === true;
}

/** 2 when something could not be read, 1 for a denial, and otherwise 0. */
export function exitCodeOf(report: Report): number {
  if (report.errors?.length) return 2;
  return report.findings.some((finding) => fails(finding, report)) ? 1 : 0;
}
