export type Severity = 'deny' | 'warn';

export interface Finding {
  /** For example `selector/no-match`, `churn/<id>` or `schema/<keyword>`. */
  rule: string;
  severity: Severity;
  kind: string;
  /** The empty string for a cluster-scoped object. */
  namespace: string;
  name: string;
  /** The field at fault, as `formatPath` writes it. */
  path: string;
  message: string;
  fix: string;
  file?: string;
  line?: number;
}
