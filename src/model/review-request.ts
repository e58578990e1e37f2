import type { KubeObject } from './kube-object.ts';

export interface UserInfo {
  username: string;
  uid?: string;
  groups?: string[];
  extra?: Record<string, string[]>;
}

/** The webhook that a write reached. Each check belongs to one. */
export type Stage = 'validate' | 'mutate' | 'guard';

/** The time left to answer. The signal is made on first use, since most reviews never wait for anything. */
export interface Deadline {
  readonly signal: AbortSignal;
}

/** What only a write through the API server has. */
export interface Admission {
  stage: Stage;
  operation: 'CREATE' | 'UPDATE';
  oldObject?: KubeObject;
  /** `status`, for example, or the empty string for the main resource. */
  subResource: string;
  dryRun: boolean;
  user: UserInfo;
  fieldManager?: string;
  /** The size of the AdmissionReview, which bounds the size of everything in it. */
  bytes: number;
  deadline: Deadline;
}

export interface ReviewRequest {
  object: KubeObject;
  /** Absent for `check` and `audit`, which judge an object at rest. */
  admission?: Admission;
}
