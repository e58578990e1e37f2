import { kubevet } from '../../harness/kubevet.ts';
import { scratch } from '../../harness/scratch.ts';

export const WIDGET_POLICY = `
x-kubevet: { group: example.com, kind: Widget }
properties:
  spec:
    required: [owner]
    properties:
      size: { type: integer, maximum: 9 }
`;

/** `size` is on line 7. */
export const widget = (name, size = 1) =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: ${name}\nspec:\n  owner: a\n  size: ${size}\n`;

/** Runs the built CLI in a new folder with these files. */
export function inFolder(files, args, { env, ...options } = {}) {
  const plain = { ...process.env, NO_COLOR: '', FORCE_COLOR: '', ...env };
  return kubevet(args, { cwd: scratch(files), env: plain, ...options });
}

/** `kubevet check` with the Widget policy. */
export function check(files, args, options) {
  return inFolder(
    { '.rules/Widget.yaml': WIDGET_POLICY, ...files },
    ['check', '--policies', '.rules', ...args],
    options,
  );
}

export async function checkJson(files, args, options) {
  const { code, stdout, stderr } = await check(files, ['-o', 'json', ...args], options);
  return { code, stderr, ...JSON.parse(stdout) };
}
