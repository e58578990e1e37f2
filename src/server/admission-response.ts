import type { Finding } from '../model/finding.ts';
import { printable } from '../model/text.ts';
import type { ReviewResult } from '../review/review.ts';
import { API_VERSION } from './admission-request.ts';
import { toWarnings } from './warnings.ts';

const MAX_DENIALS_SHOWN = 100;

export interface AdmissionResponse {
  uid: string;
  allowed: boolean;
  status?: { status: 'Failure'; code: number; reason: string; message: string };
  warnings?: string[];
  patchType?: 'JSONPatch';
  patch?: string;
}

export function toResponse(uid: string, { findings, patch }: ReviewResult): AdmissionResponse {
  const denials = findings.filter(({ severity }) => severity === 'deny');
  const response: AdmissionResponse = { uid, allowed: denials.length === 0 };
  if (findings.length > denials.length) response.warnings = toWarnings(findings.slice(denials.length));
  if (denials.length > 0) {
    // Not 422 Invalid: kubectl can hide that message, and some installers answer it by deleting the object.
    response.status = { status: 'Failure', code: 403, reason: 'Forbidden', message: describe(denials) };
  } else if (patch.length > 0) {
    response.patchType = 'JSONPatch';
    response.patch = Buffer.from(JSON.stringify(patch)).toString('base64');
  }
  return response;
}

export function encodeReview(response: AdmissionResponse): string {
  return `{"apiVersion":"${API_VERSION}","kind":"AdmissionReview","response":${JSON.stringify(response)}}`;
}

function describe(denials: readonly Finding[]): string {
  const lines = denials
    .slice(0, MAX_DENIALS_SHOWN)
    .map(({ message, fix, rule }) => printable(`${message} ${fix} [${rule}]`));
  if (denials.length > lines.length)
    lines.push(`${denials.length - lines.length} more. "kubevet check" shows them all.`);
  return lines.length === 1 ? (lines[0] as string) : `${denials.length} problems:\n- ${lines.join('\n- ')}`;
}
