import { collect } from './cel-fields.ts';

const SHELL_COMMAND_FLAG = /^-[a-z]{0,8}c$/;
const SHELL_TOKEN = /(?<=^|\s)#[^\n]*|\\\r?\n|([\s;&|]+)|"([^"]*)"|'([^']*)'|\\(.)|([^\s;&|"'\\]+)/g;

/** A container's command and arguments, with the script of a `sh -c` split into its words. */
export function commandWords(container: unknown): string[] {
  const given = ['command', 'args'].flatMap((field) => collect(container, [[field], []])).map(String);
  return given.flatMap((word, position) => (SHELL_COMMAND_FLAG.test(given[position - 1] ?? '') ? split(word) : word));
}

function split(script: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, separator, ...parts] of `${script}\n`.matchAll(SHELL_TOKEN)) {
    const part = parts.find((text) => text !== undefined);
    if (part !== undefined) word = (word ?? '') + part;
    if (separator === undefined || word === undefined) continue;
    words.push(word);
    word = undefined;
  }
  return word === undefined ? words : [...words, word];
}

/** Each value of `-name=value`, `--name=value` or `--name value`, in order. A flag that stands alone is "true". */
export function flagValues(container: unknown, name: string): string[] {
  const words = commandWords(container);
  return words.flatMap((word, position) => {
    if (!word.startsWith('-')) return [];
    const flag = word.replace(/^--?/, '');
    if (flag.startsWith(`${name}=`)) return flag.slice(name.length + 1);
    if (flag !== name) return [];
    const next = words[position + 1];
    return next === undefined || next.startsWith('-') ? 'true' : next;
  });
}

/** The release in an image's tag, without a `v` or a suffix. Empty for `latest`, a bare digest and the like. */
export function imageVersion(image: string): string {
  return /:v?(\d{1,9}\.\d{1,9}\.\d{1,9})(?:[-_][\w.-]{0,128})?$/.exec(image.split('@', 1)[0] as string)?.[1] ?? '';
}
