import { compileOnFirstUse, loadPolicies } from '../policy/load-policies.ts';

/** The kit's default. Loading takes 10 ms, which a suite would pay at every call, and a set never changes. */
export const builtInPolicies = compileOnFirstUse(loadPolicies);
