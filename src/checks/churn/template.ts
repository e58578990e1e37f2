import { excerpt, withCommas } from '../../model/text.ts';
import type { CelCompiler, Expression } from '../../policy/cel.ts';
import type { PolicySource } from '../../policy/policy.ts';
import type { TextDefinition } from './section.ts';

/** With the rule's name after it, this still fits the 256 characters that the API server lets a warning keep. */
export const MAX_TEXT_LENGTH = 220;
const MAX_VALUE_LENGTH = 63;
const MIN_VALUE_LENGTH = 12;
const PLACEHOLDER = /\{\{(.+?)\}\}/s;

/** Literal text at the even positions, and values between. */
export type Filled = readonly unknown[];
export type Template = (variables: ReadonlyMap<string, unknown>) => Filled;

/** Text with `{{ CEL }}` in it, or a list of such texts of which the first that applies is used. */
export function compileTemplate(cel: CelCompiler, source: PolicySource, field: string, text: TextDefinition): Template {
  const given = typeof text === 'string' ? [{ text }] : text;
  if (given.at(-1)?.when) source.fail(field, 'the last text is for all other cases, so it takes no when');
  const choices = given.map(({ when, text: wording }, position) => {
    const at = typeof text === 'string' ? field : `${field}[${position}]`;
    const parts = wording.split(PLACEHOLDER).map((part, index): Expression => {
      if (index % 2 === 1) return cel.compile(source, at, part);
      return part.includes('{{') ? source.fail(at, 'has {{ without }}') : () => part;
    });
    return { applies: when && cel.compile(source, `${at}.when`, when, { condition: true }), parts };
  });
  return (variables) => {
    const chosen = choices.find(({ applies }) => !applies || applies(variables) === true);
    return chosen?.parts.map((part) => part(variables)) ?? [];
  };
}

/** All the CEL in a template. */
export function expressionsIn(text: TextDefinition): string[] {
  if (typeof text === 'string') return text.split(PLACEHOLDER).filter((_part, index) => index % 2 === 1);
  return text.flatMap(({ when = '', text: wording }) => [when, ...expressionsIn(wording)]);
}

/** One printable line. Where it would run long the values are shortened, so that the rule's own words all stay. */
export function toSentence(filled: Filled): string {
  const parts = filled.map((part, position) => (position % 2 === 0 ? oneLine(part as string) : show(part)));
  for (let limit = MAX_VALUE_LENGTH; ; limit -= 3) {
    const text = parts.map((part, position) => (position % 2 === 0 ? part : excerpt(part, limit))).join('');
    if (text.length <= MAX_TEXT_LENGTH || limit <= MIN_VALUE_LENGTH) return text.trim();
  }
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ');
}

function show(value: unknown): string {
  if (Array.isArray(value)) return value.slice(0, MAX_VALUE_LENGTH).map(showScalar).join(', ');
  return showScalar(value);
}

function showScalar(value: unknown): string {
  if (typeof value === 'object' && value !== null) return '...';
  if (typeof value !== 'number' && typeof value !== 'bigint') return String(value);
  const number = Number(value);
  if (Math.abs(number) < 10) return String(Number(number.toPrecision(2)));
  return withCommas(Math.round(number));
}
