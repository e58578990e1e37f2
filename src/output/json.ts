import { jsonText } from './json-text.ts';
import type { Report } from './report.ts';

export function formatJson({ findings, errors = [], notes = [], objects, skipped = 0 }: Report): string {
  return jsonText({ findings: findings.map(({ source: _, ...finding }) => finding), errors, notes, objects, skipped });
}
