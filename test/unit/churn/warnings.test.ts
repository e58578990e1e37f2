import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_TEXT_LENGTH, toSentence } from '../../../src/checks/churn/template.ts';
import { toWarnings } from '../../../src/server/warnings.ts';
import { SEEDED } from './fixtures.ts';

const anyText = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
const finding = (message, fix = 'Fix it.') => ({ rule: 'churn/mine', message, fix });

test('warnings are printable, at most 256 characters each and 4,096 together', () => {
  const findings = fc.array(fc.tuple(anyText, anyText), { maxLength: 30, size: 'max' });
  const property = fc.property(findings, (texts) => {
    const warnings = toWarnings(texts.map(([message, fix]) => finding(message, fix)));
    for (const warning of warnings) {
      expect(warning).not.toMatch(/[\p{Cc}\p{Cs}]/u);
      expect(warning.length).toBeLessThanOrEqual(256);
    }
    expect(warnings.join('').length).toBeLessThanOrEqual(4096);
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test('the first findings are the ones that fit, and the last warning counts the rest', () => {
  const warnings = toWarnings(Array.from({ length: 50 }, (_, number) => finding(`${number} ${'x'.repeat(200)}`)));
  const shown = warnings.slice(0, -1);
  expect(shown.map((text) => Number.parseInt(text, 10))).toEqual([...shown.keys()]);
  expect(warnings.at(-1)).toMatch(`${50 - shown.length} more warnings did not fit`);
});

test('a finding too long for one warning takes two, and loses nothing', () => {
  const [message, fix] = ['m'.repeat(220), 'f'.repeat(220)];
  expect(toWarnings([finding(message, fix)])).toEqual([message, `${fix} [churn/mine]`]);
});

test("long values are cut so that all of a rule's own words stay", () => {
  const words = ['The value ', ' and the value ', ` cost ${'a great deal, '.repeat(9)}every hour.`];
  const property = fc.property(anyText, anyText, (first, second) => {
    const sentence = toSentence([words[0], first, words[1], second, words[2]]);
    for (const part of words) expect(sentence).toContain(part);
    expect(sentence.length).toBeLessThanOrEqual(MAX_TEXT_LENGTH);
    expect(sentence).not.toMatch(/[\p{Cc}\p{Cs}]/u);
  });
  fc.assert(property, SEEDED);
});

test.each([
  [28_800, '28,800'],
  [1_234_567n, '1,234,567'],
  [514.29, '514'],
  [1.25e-1, '0.13'],
  [['a', 2], 'a, 2'],
])('%s is shown as %s', (value, shown) => {
  expect(toSentence(['', value, ''])).toBe(shown);
});
