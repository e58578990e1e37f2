import { packageVersion } from '../policy/package-version.ts';
import { formatGithub } from './github.ts';
import { formatJson } from './json.ts';
import { formatJunit } from './junit.ts';
import type { Report } from './report.ts';
import { formatSarif } from './sarif.ts';
import { formatText } from './text.ts';

export const FORMATS = ['text', 'json', 'sarif', 'junit', 'github'] as const;
export type Format = (typeof FORMATS)[number];

/** The whole output, ending in a line break. Only text has colour. */
export function formatReport(report: Report, format: Format, colour = false): string {
  switch (format) {
    case 'text':
      return formatText(report, colour);
    case 'json':
      return formatJson(report);
    case 'sarif':
      return formatSarif(report, packageVersion());
    case 'junit':
      return formatJunit(report);
    case 'github':
      return formatGithub(report);
  }
}
