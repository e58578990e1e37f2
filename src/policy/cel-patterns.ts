import { RE2JS } from 're2js';

// RE2 is linear in the text, but its cost is also linear in the compiled pattern, and `x{1000}` compiles to 1,000 steps.
const MAX_PATTERN_LENGTH = 1_000;
const MAX_PROGRAM_SIZE = 2_000;
const MAX_STEPS = 20_000_000;
const PLAIN_NAME = /^[\w-]*$/;

/** A test of text against an RE2 pattern. Throws for a pattern that is not valid or is too costly. */
export function compilePattern(pattern: string): (text: string) => boolean {
  const program = compile(pattern);
  if (!program) throw new Error('the pattern is not valid RE2, or is too large');
  return (text) => {
    if (text.length * program.programSize() > MAX_STEPS) throw new Error('the text is too long for this pattern');
    return program.test(text);
  };
}

/**
 * A test of an object's name against comma-separated patterns, each with `^` and `$` around it. Plain names always
 * count. Patterns that are not valid match nothing, and so do those that come after the limits are spent.
 */
export function compileNameList(list: string): (name: string) => boolean {
  const names = new Set<string>();
  const programs: RE2JS[] = [];
  let length = 0;
  let size = 0;
  for (const item of list.split(',').map((text) => text.trim())) {
    if (PLAIN_NAME.test(item)) {
      names.add(item);
      continue;
    }
    length += item.length;
    const program = length <= MAX_PATTERN_LENGTH && size <= MAX_PROGRAM_SIZE && compile(`^${item}$`);
    if (!program) continue;
    size += program.programSize();
    programs.push(program);
  }
  return (name) => names.has(name) || (name.length <= 253 && programs.some((program) => program.test(name)));
}

function compile(pattern: string): RE2JS | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
  try {
    const program = RE2JS.compile(pattern);
    return program.programSize() <= MAX_PROGRAM_SIZE ? program : undefined;
  } catch {
    return undefined;
  }
}
