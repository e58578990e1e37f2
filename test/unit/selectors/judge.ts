import { review } from '../../../src/index.ts';
import { loadPolicies } from '../../../src/policy/load-policies.ts';
import { createEngine } from '../../../src/review/engine.ts';
import { placed } from '../../../src/testing/objects.ts';
import { inventoryOf } from '../../../src/testing/test-app.ts';

const policies = loadPolicies();
const defaults = createEngine({ policies });

/** The selector findings for one object. With `write` it is an admission, and without it `check`. */
export async function judge(written, { objects = [], write, settings, ...surroundings } = {}) {
  const [object, oldObject] = placed([written, ...(write?.oldObject ? [write.oldObject] : [])], { policies });
  const admission = write && {
    stage: 'validate',
    user: { username: 'someone' },
    dryRun: false,
    deadline: { signal: AbortSignal.timeout(10_000) },
    ...write,
    oldObject,
  };
  const engine = settings ? createEngine({ policies, settings }) : defaults;
  const inventory = surroundings.inventory ?? inventoryOf(objects, { policies });
  const { findings } = await review({ object, admission }, { engine, ...surroundings, inventory });
  return findings.filter(({ rule }) => rule.startsWith('selector/'));
}

export async function verdicts(object, options) {
  return (await judge(object, options)).map(({ severity, rule }) => `${severity} ${rule}`);
}
