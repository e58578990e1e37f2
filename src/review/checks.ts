import type { Check, CheckSetup } from '../checks/check.ts';
import { createChurnCheck } from '../checks/churn/churn-check.ts';
import { createGuardCheck } from '../checks/managed-fields/guard-check.ts';
import { createStripCheck } from '../checks/managed-fields/strip-check.ts';
import { createSchemaCheck } from '../checks/schema/schema-check.ts';
import { createSelectorCheck } from '../checks/selectors/selector-check.ts';

/** In the order that their findings are shown. */
export function createChecks(setup: CheckSetup): Check[] {
  return [
    createSchemaCheck(setup),
    createSelectorCheck(setup),
    createChurnCheck(setup),
    createStripCheck(setup),
    createGuardCheck(setup),
  ];
}
