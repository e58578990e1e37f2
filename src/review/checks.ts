import type { Check, CheckSetup } from '../checks/check.ts';
import { createChurnCheck } from '../checks/churn/churn-check.ts';
import { createSchemaCheck } from '../checks/schema/schema-check.ts';

/** In the order that their findings are shown. */
export function createChecks(setup: CheckSetup): Check[] {
  return [createSchemaCheck(setup), createChurnCheck(setup)];
}
