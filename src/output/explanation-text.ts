import type { Branch, Explanation, Miss, ObjectName, TreeNode } from '../explain/explanation.ts';
import { splitKindKey } from '../model/kind.ts';
import { type Paint, painter } from './paint.ts';
import { subjectOf } from './wording.ts';

export const OMISSIONS = { repeated: 'followed elsewhere in this tree', limit: 'not followed: the tree is too large' };

/** A line, and the lines under it. */
interface Twig {
  line: string;
  twigs?: Twig[];
}

/** `Deployment shop/web (Pod template)` */
export function captionOf(object: ObjectName & { standsIn?: string | undefined }): string {
  const subject = subjectOf({ ...object, kind: splitKindKey(object.kind).kind });
  return object.standsIn ? `${subject} (${object.standsIn})` : subject;
}

export function formatExplanationText(explanation: Explanation, colour: boolean): string {
  const paint = painter(colour);
  const section = (heading: string, branches: Branch[]): string[] => [
    '',
    paint(`${heading}${branches.length > 0 ? '' : ' nothing that a policy describes.'}`, 'bold'),
    ...draw(branches.map((branch) => branchTwig(branch, paint))),
  ];
  const { selects, selectedBy } = explanation;
  // No line starts with a user's text, which a CI runner could take for a command.
  const title = `Explaining ${paint(captionOf(explanation), 'bold')}`;
  return `${[title, ...section('Selects', selects), ...section('Selected by', selectedBy)].join('\n')}\n`;
}

function branchTwig({ title, problems, matches, more, misses }: Branch, paint: Paint): Twig {
  return {
    line: paint(title, 'cyan'),
    twigs: [
      ...problems.map((problem) => ({ line: paint(`! ${problem}`, 'red') })),
      ...matches.map((node) => nodeTwig(node, paint)),
      ...(more > 0 ? [{ line: paint(`and ${more} more`, 'dim') }] : []),
      ...misses.map((miss) => missTwig(miss, paint)),
    ],
  };
}

function nodeTwig(node: TreeNode, paint: Paint): Twig {
  const remark = node.omitted ? paint(` (${OMISSIONS[node.omitted]})`, 'dim') : '';
  const twigs = node.branches.map((branch) => branchTwig(branch, paint));
  return { line: `${paint('✓', 'green')} ${paint(captionOf(node), 'bold')}${remark}`, twigs };
}

function missTwig(miss: Miss, paint: Paint): Twig {
  const line = `${paint('✗', 'yellow')} ${paint(captionOf(miss), 'bold')} ${paint(`${miss.fault}.`)}`;
  return { line, twigs: [{ line: paint(`fix: ${miss.fix}`, 'dim') }] };
}

function draw(twigs: readonly Twig[], indent = ''): string[] {
  return twigs.flatMap(({ line, twigs: below = [] }, at) => {
    const isLast = at === twigs.length - 1;
    return [`${indent}${isLast ? '└─' : '├─'} ${line}`, ...draw(below, indent + (isLast ? '   ' : '│  '))];
  });
}
