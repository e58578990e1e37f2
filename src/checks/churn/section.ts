import type { KindKey } from '../../model/kind.ts';
import type { Labels } from '../../model/kube-object.ts';
import type { Policy } from '../../policy/policy.ts';

// The `churn` section of a policy, as schemas/churn.schema.json describes it.

export interface GateDefinition {
  annotations?: (string | { key: string; contains: string })[];
  fields?: string[];
  changed?: string[];
  writers?: string[];
  admissionOnly?: boolean;
}

export interface LookupDefinition {
  kind: KindKey;
  labels?: Labels;
  metadataOnly?: boolean;
  let?: Record<string, string>;
  where?: string;
  key?: string;
  keep?: Record<string, string>;
  find?: { namespace?: string; name?: string; key?: string; limit?: number };
  ifUnknown?: 'quiet' | 'empty';
}

export type TextDefinition = string | { when?: string; text: string }[];

/** The most important first. */
export const IMPACTS = ['loop', 'load', 'notice'] as const;

export interface RuleDefinition {
  id: string;
  kinds?: KindKey[];
  gate?: GateDefinition | GateDefinition[];
  flip?: string;
  countWrites?: boolean;
  when?: string;
  impact?: (typeof IMPACTS)[number];
  path?: string;
  message: TextDefinition;
  fix: TextDefinition;
  about?: { mechanism: string; fix: string; quiet?: string; source: string };
}

export interface ChurnSection {
  controller?: string;
  kinds?: KindKey[];
  gate?: GateDefinition | GateDefinition[];
  let?: Record<string, string | LookupDefinition>;
  rules: RuleDefinition[];
}

export const SECTION_FIELD = 'x-kubevet.churn';

/** A bare list of rules is short for a section with nothing else. */
export function sectionOf({ sections }: Policy): ChurnSection & { rulesField: string } {
  const churn = (sections.churn ?? []) as ChurnSection | RuleDefinition[];
  if (Array.isArray(churn)) return { rules: churn, rulesField: SECTION_FIELD };
  return { ...churn, rulesField: `${SECTION_FIELD}.rules` };
}
