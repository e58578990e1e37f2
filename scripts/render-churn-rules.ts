import { writeFileSync } from 'node:fs';
import { loadPolicies } from '../src/policy/load-policies.ts';
import { packagePath } from '../src/policy/package-root.ts';
import { churnRulesPage } from './churn-rules-page.ts';

writeFileSync(packagePath('docs/churn-rules.md'), churnRulesPage(loadPolicies().all));
