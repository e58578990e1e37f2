import { type RuleDefinition, sectionOf } from '../src/checks/churn/section.ts';
import { splitKindKey } from '../src/model/kind.ts';
import type { Policy } from '../src/policy/policy.ts';

interface Listed extends Pick<RuleDefinition, 'id' | 'impact'> {
  about: NonNullable<RuleDefinition['about']>;
  controller: string;
  kinds: string[];
}

const INTRODUCTION = `# Churn rules

<!-- Generated from policies/ by "npm run render:churn-rules". -->

Each rule is a warning named \`churn/<id>\`. The behaviour was read from the controller's source, documentation or issue
tracker, and the estimates are derived from that reading: no controller was run to measure them.
[churn.md](churn.md) explains how rules are evaluated, switched off and written.`;

/** docs/churn-rules.md. A rule that several policies define is described by the one that has `about`. */
export function churnRulesPage(policies: readonly Policy[]): string {
  const defined = policies.flatMap((policy) => {
    const { rules, kinds, controller = '' } = sectionOf(policy);
    return rules.map((rule) => ({ ...rule, controller, kinds: kindNames(policy, rule.kinds ?? kinds) }));
  });
  const listed = [...new Set(defined.map(({ id }) => id))].map((id): Listed => {
    const versions = defined.filter((rule) => rule.id === id);
    const described = versions.find(({ about }) => about);
    if (!described?.about) throw new Error(`churn/${id} has no "about"`);
    return { ...described, about: described.about, kinds: versions.flatMap(({ kinds }) => kinds) };
  });
  const controllers = [...new Set(listed.map(({ controller }) => controller))].sort((a, b) => a.localeCompare(b, 'en'));
  const groups = controllers.map((name) => ({ name, rules: listed.filter(({ controller }) => controller === name) }));
  const index = groups.map(({ name, rules }) => `| ${name} | ${rules.map(({ id }) => `[${id}](#${id})`).join(', ')} |`);
  const sections = groups.flatMap(({ name, rules }) => [`## ${name}`, ...rules.map(describe)]);
  return `${[INTRODUCTION, ['| Controller | Rules |', '|---|---|', ...index].join('\n'), ...sections].join('\n\n')}\n`;
}

function kindNames({ group, kind }: Policy, narrowed: readonly string[] | undefined): string[] {
  if (narrowed) return narrowed.map((key) => splitKindKey(key).kind);
  if (kind !== '*') return [kind];
  return [group === '*' ? 'any' : `any in \`${group}\``];
}

function describe({ id, about, kinds, impact = 'load' }: Listed): string {
  const facts = {
    Kinds: kinds.join(', '),
    Impact: impact,
    Fix: about.fix,
    Quiet: about.quiet,
    Source: linked(about.source),
  };
  const lines = Object.entries(facts).flatMap(([name, text]) => (text ? `- **${name}:** ${text}` : []));
  return `### ${id}\n\n${about.mechanism}\n\n${lines.join('\n')}`;
}

/** Links `owner/name#12`, and `owner/name@commit` with the path that may follow it. */
function linked(source: string): string {
  return source
    .replace(/([\w-]+\/[\w-]+)#(\d+)/g, '[$&](https://github.com/$1/issues/$2)')
    .replace(/([\w-]+\/[\w-]+)@(\w+)(?: (\S*[./]\S+))?/g, '[$&](https://github.com/$1/tree/$2/$3)');
}
