import type { PolicySource } from '../../policy/policy.ts';

const CEL_NAMES = new Set(
  `as bool break bytes cel const continue double dyn else false for function google if import in int let list loop map
  namespace null null_type optional package prototype return string true type uint var void while`.split(/\s+/),
);

/** The given variables and then the policy's own, which may not take a name that already means something. */
export function declareVariables(source: PolicySource, field: string, given: string[], own: string[]): string[] {
  const taken = own.find((name) => given.includes(name) || CEL_NAMES.has(name));
  if (taken) source.fail(`${field}.${taken}`, 'this name is reserved; choose another');
  return [...given, ...own];
}
