import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../model/input-error.ts';
import { loadPolicies } from '../policy/load-policies.ts';
import { createEngine, type Engine } from '../review/engine.ts';
import { familyOf, MODES, type Mode, type Settings } from '../review/settings.ts';

export interface EngineFlags {
  policies?: string[];
  mode?: Mode;
  ruleMode?: Record<string, Mode>;
  namespaceMode?: Record<string, Mode>;
  denyBatch?: boolean;
}

const RULE = /^(selector|churn|schema|managed-fields)\/[\w*-]+$/;

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addPoliciesOption(command: Command): Command {
  return command.option(
    '--policies <dir>',
    'a folder of policies, on top of the built-in ones (repeatable)',
    repeatable,
  );
}

export function addEngineOptions(command: Command): Command {
  return addPoliciesOption(command)
    .addOption(new Option('--mode <mode>', 'the mode of every rule (default: enforce)').choices(MODES))
    .option('--rule-mode <rule=mode>', 'the mode of one rule, or of a family such as churn/* (repeatable)', ruleMode)
    .option('--namespace-mode <namespace=mode>', 'the mode in one namespace (repeatable)', namedMode);
}

export function settingsFrom({ mode, ruleMode, namespaceMode, denyBatch }: EngineFlags): Settings {
  return { mode, rules: ruleMode, namespaces: namespaceMode, denyBatch };
}

export function engineFrom(flags: EngineFlags): Engine {
  const engine = createEngine({ policies: loadPolicies(flags.policies), settings: settingsFrom(flags) });
  assertKnownRules(engine, Object.keys(flags.ruleMode ?? {}));
  return engine;
}

/** A misspelt name would leave the rule that was meant in force. */
export function assertKnownRules({ checks }: Engine, named: readonly string[]): void {
  const known = new Set(checks.flatMap(({ rules = [] }) => rules));
  for (const rule of named.filter((each) => each !== familyOf(each) && !known.has(each))) {
    const family = [...known].filter((each) => familyOf(each) === familyOf(rule));
    if (family.length > 0) throw new InputError(`--rule-mode: there is no rule ${rule}. Use ${family.join(', ')}.`);
  }
}

function namedMode(pair: string, earlier: Record<string, Mode> = {}): Record<string, Mode> {
  const [name, given] = pair.split('=');
  const mode = MODES.find((known) => known === given);
  if (!name || !mode) throw new InvalidArgumentError(`Write NAME=MODE, where MODE is one of ${MODES.join(', ')}.`);
  return { ...earlier, [name]: mode };
}

function ruleMode(pair: string, earlier?: Record<string, Mode>): Record<string, Mode> {
  const modes = namedMode(pair, earlier);
  if (Object.keys(modes).every((rule) => RULE.test(rule))) return modes;
  throw new InvalidArgumentError('A rule starts with selector/, churn/, schema/ or managed-fields/.');
}
