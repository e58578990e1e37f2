import type { Entry } from '../../inventory/view.ts';
import { type KubeObject, namespaceOf } from '../../model/kube-object.ts';
import { excerpt, quote } from '../../model/text.ts';
import type { Violation } from '../check.ts';
import type { Field } from './field-pattern.ts';
import { compileValues } from './relabel.ts';
import { firstVisible, type Scene } from './review-scene.ts';
import { PORT } from './rule-names.ts';
import { confirmed, type Match, type Stakes } from './search.ts';
import { type Aim, findTarget } from './target-query.ts';
import { describeEntry } from './wording.ts';

const MAX_PORTS = 64;

/** Does some selected object have each port that this one names? */
export async function checkPorts(scene: Scene, aim: Aim, match: Match, stakes: Stakes): Promise<Violation[]> {
  if (scene.request.isOff(PORT)) return [];
  const violations: Violation[] = [];
  for (const { path, value } of portsLacking(scene.request.object, aim, match)) {
    const fits = aim.rule.spec.dialect === 'relabel' ? compileValues([value]) : (name: string) => name === value;
    const attempt = findTarget(aim, (entry) => portsOf(entry).some(fits));
    const verdict = await confirmed(attempt, scene.layers, stakes === 'repeat' ? stakes : 'warn');
    if (verdict.state === 'none') violations.push(await missingPort(scene, match, { path, port: value, aim }));
  }
  return violations;
}

/** The ports that an object names and that one match does not have. */
export function portsLacking(object: KubeObject, { rule }: Aim, match: Match): (Field & { value: string })[] {
  const lacks = (field: Field): field is Field & { value: string } =>
    typeof field.value === 'string' && field.value !== '' && !portsOf(match.entry).includes(field.value);
  return rule.ports?.(object).slice(0, MAX_PORTS).filter(lacks) ?? [];
}

function portsOf({ data }: Entry): readonly string[] {
  return (data as string[] | undefined) ?? [];
}

async function missingPort(
  scene: Scene,
  match: Match,
  { path, port, aim }: { path: string; port: string; aim: Aim },
): Promise<Violation> {
  const { noun } = aim.rule.target;
  const names = portsOf(match.entry);
  const example = describeEntry(match.view.kind, match.entry, namespaceOf(scene.request.object));
  const has = names.length > 0 ? `has ${excerpt(names.map((name) => `"${name}"`).join(', '), 80)}` : 'names none';
  const shown = (await firstVisible(scene, [match], ({ view }) => view)) ? ` ${example} ${has}.` : '';
  return {
    rule: PORT,
    grade: 'advice',
    path,
    message: `${path} is ${quote(port)}, but no selected ${noun} has a port of that name.${shown}`,
    fix: /^\d+$/.test(port)
      ? `Use the port's name, not its number.`
      : `Use the name of one of its ports, or give a port of the ${noun} this name.`,
  };
}
