import type { Severity } from '../model/finding.ts';
import type { KubeObject } from '../model/kube-object.ts';
import type { UserInfo } from '../model/review-request.ts';

export interface ExpectedFinding {
  rule: string;
  severity?: Severity;
  path?: string;
  /** In the message or the fix. */
  contains?: string | string[];
}

/** Who writes, and how. */
export interface Write {
  user?: string;
  groups?: string[];
  fieldManager?: string;
  dryRun?: boolean;
}

/** One entry of `cases`, as schemas/policy-test.schema.json describes it. */
export interface PolicyCase {
  name: string;
  object: KubeObject;
  objects?: KubeObject[];
  oldObject?: KubeObject;
  history?: KubeObject[];
  write?: Write;
  expect: ExpectedFinding[];
}

export function userOf({ user = 'test-user', groups = [] }: Write): UserInfo {
  return { username: user, groups };
}
