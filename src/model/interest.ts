import type { GroupKind } from './kind.ts';

/** Writes that a check must see. The webhook registration is the union of these, and lets nothing else through. */
export interface Interest extends GroupKind {
  operations: readonly ('CREATE' | 'UPDATE')[];
  /** Subresources to see as well as the main resource. */
  subresources?: readonly string[];
  /** CEL for the API server, over `object`, `oldObject` and `request`. It must never fail to evaluate. */
  condition?: string;
  /** The write goes through while the webhook is down, whatever the stage's failure policy. */
  failOpen?: boolean;
}
