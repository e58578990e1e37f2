import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { printable } from '../../../src/model/text.ts';
import { FORMATS, formatReport } from '../../../src/output/format-report.ts';

const SEEDED = { seed: 7, numRuns: 300 };
const PIECES = [
  ...[
    '\u001b[2J',
    '\u009b',
    '\u202e',
    '\n',
    '\r',
    '\0',
    '\ud800',
    '\uffff',
    '\n::error::a',
    '##[error]',
    '%0A',
    ',',
    ':',
  ],
  ...['<b>', ']]>', '&amp;', '"', "'", '[a](b)', '{0}', '\\', '#', '?', ' ', '/', 'é', '😀', 'a'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));

function reportWith(text) {
  // A file's name comes from the system, which gives whole characters.
  const file = text.toWellFormed();
  const finding = {
    rule: 'schema/type',
    kind: text,
    namespace: text,
    name: text,
    path: text,
    message: text,
    fix: text,
  };
  return {
    findings: [
      { ...finding, severity: 'deny', file, line: 3, source: text },
      { ...finding, severity: 'warn', rule: 'churn/a' },
    ],
    errors: [{ file, line: 1, message: text }],
    notes: [{ message: text }, { file: `/${file}`, message: text }],
    objects: 2,
  };
}

function elementsIn(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => elements.push(tag));
  parser.write(xml).close();
  return elements;
}

const forHostileText = (holds) => fc.assert(fc.property(hostile, holds), SEEDED);

test.each(FORMATS)('%s never holds a control character or gains a line', (format) => {
  const usual = formatReport(reportWith('a'), format).split('\n');
  forHostileText((text) => {
    const lines = formatReport(reportWith(text), format).split('\n');
    expect(lines).toHaveLength(usual.length);
    expect(lines.map(printable)).toEqual(lines);
  });
});

test('colour adds nothing but colour', () => {
  const colours = new RegExp(`${'\u001b'}\\[[\\d;]+m`, 'g');
  forHostileText((text) => {
    const report = reportWith(text);
    expect(formatReport(report, 'text', true).replace(colours, '')).toBe(formatReport(report, 'text'));
  });
});

test('JSON gives the text back exactly', () => {
  forHostileText((text) => {
    expect(JSON.parse(formatReport(reportWith(text), 'json')).findings[0]).toMatchObject({ name: text, fix: text });
  });
});

test('SARIF is valid by the SARIF 2.1.0 schema, and holds no link or placeholder', () => {
  const path = createRequire(import.meta.url).resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const { $schema: _draft, id: _id, ...schema } = JSON.parse(readFileSync(path, 'utf8'));
  const validate = formats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const problemsIn = (sarif) => (validate(sarif) ? [] : validate.errors);
  expect(problemsIn({ version: '2.1.0', runs: [{}] })).not.toEqual([]);
  expect(problemsIn(JSON.parse(formatReport({ findings: [], objects: 0 }, 'sarif')))).toEqual([]);
  forHostileText((text) => {
    const sarif = JSON.parse(formatReport(reportWith(text), 'sarif'));
    expect(problemsIn(sarif)).toEqual([]);
    expect(sarif.runs[0].results[0].message.text.replace(/\\.|{{|}}/g, '')).not.toMatch(/[[\]{}]/);
  });
});

test('SARIF places a finding', () => {
  const [run] = JSON.parse(formatReport(reportWith('./a b/c.yaml'), 'sarif')).runs;
  expect(run.results.map(({ level }) => level)).toEqual(['error', 'warning']);
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'a%20b/c.yaml' },
    region: { startLine: 3 },
  });
});

test('JUnit is well formed, and text adds no element', () => {
  forHostileText((text) => {
    const elements = elementsIn(formatReport(reportWith(text), 'junit'));
    expect(elements.map(({ name }) => name).join(' ')).toBe(
      'testsuites testsuite testcase failure testcase system-out testcase error system-out',
    );
    expect(elements[1].attributes).toMatchObject({ tests: '3', failures: '1', errors: '1' });
    expect(elements[3].attributes.message).toBe(printable(text).replaceAll('\uffff', '\ufffd'));
  });
});

test('JUnit has a test case even with nothing to report', () => {
  expect(elementsIn(formatReport({ findings: [], objects: 1 }, 'junit'))[2].name).toBe('testcase');
});

test('a GitHub annotation keeps text out of its properties', () => {
  forHostileText((text) => {
    const [first] = formatReport(reportWith(text), 'github').split('\n');
    const [, file, message] = /^::error file=([^:,]*),line=3,title=schema\/type::(.*)$/.exec(first);
    expect(decodeURIComponent(file)).toBe(printable(text.toWellFormed()));
    expect(decodeURIComponent(message)).toContain(printable(` ${text}`));
  });
});

test('no line of text can be taken for a CI runner’s command', () => {
  forHostileText((text) => {
    for (const line of formatReport(reportWith(text), 'text').split('\n').filter(Boolean)) {
      expect(line).not.toContain('##[');
      expect(line).toMatch(/^(deny|warn|note|error|Checked| {2}(at|3 \||why:|fix:)) /);
    }
  });
});

test('--warnings-as-errors raises a warning in each format for CI', () => {
  const report = { findings: [reportWith('a').findings[1]], objects: 1, warningsAsErrors: true };
  expect(formatReport(report, 'github')).toMatch(/^::error /);
  expect(formatReport(report, 'junit')).toContain('<failure ');
  expect(JSON.parse(formatReport(report, 'sarif')).runs[0].results[0].level).toBe('error');
});
