import type { ChurnSection, LookupDefinition, RuleDefinition } from './section.ts';
import { expressionsIn } from './template.ts';

/** It also matches a word in a quoted text. That costs a watch at worst, where a missed name would silence a rule. */
const NAME = /(?<![\w.])[A-Za-z_]\w*/g;

/** The entries of `let` that a rule may read, directly or through others. It parses no CEL, to keep start-up quick. */
export function reachedVariables(rule: RuleDefinition, defined: NonNullable<ChurnSection['let']>): Set<string> {
  const reached = new Set<string>();
  const pending = [
    rule.flip,
    rule.when,
    ...[rule.path, rule.message, rule.fix].flatMap((text = '') => expressionsIn(text)),
  ];
  for (const expression of pending) {
    for (const name of expression?.match(NAME) ?? []) {
      if (reached.has(name) || !Object.hasOwn(defined, name)) continue;
      reached.add(name);
      pending.push(...expressionsOf(defined[name] as string | LookupDefinition));
    }
  }
  return reached;
}

/** All but `find` is evaluated over the other object, with variables of its own. */
function expressionsOf(definition: string | LookupDefinition): (string | undefined)[] {
  if (typeof definition === 'string') return [definition];
  return [definition.find?.namespace, definition.find?.name, definition.find?.key];
}
