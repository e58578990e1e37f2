import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Finding } from '../model/finding.ts';
import { printable } from '../model/text.ts';
import { jsonText } from './json-text.ts';
import { fails, type Note, type Report } from './report.ts';
import { sentencesOf, subjectOf } from './wording.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** SARIF 2.1.0. What could not be read, and the notes, are notifications of the run. */
export function formatSarif(report: Report, version: string): string {
  const { findings, errors = [], notes = [] } = report;
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const invocation = {
    executionSuccessful: errors.length === 0,
    toolExecutionNotifications: [
      ...errors.map((error) => notification('error', error)),
      ...notes.map((note) => notification('note', note)),
    ],
  };
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.indexOf(finding.rule),
    level: fails(finding, report) ? 'error' : 'warning',
    message: plainMessage(sentencesOf(finding)),
    locations: [locationOf(finding)],
  }));
  const driver = { name: 'kubevet', version, rules: rules.map((id) => ({ id, shortDescription: { text: id } })) };
  return jsonText({
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], results }],
  });
}

function notification(level: string, note: Note): object {
  const physicalLocation = physicalLocationOf(note);
  return { level, message: plainMessage(note.message), locations: physicalLocation && [{ physicalLocation }] };
}

function locationOf(finding: Finding): object {
  const logical = { name: finding.name, fullyQualifiedName: subjectOf(finding), kind: 'resource' };
  return { physicalLocation: physicalLocationOf(finding), logicalLocations: [logical] };
}

function physicalLocationOf({ file, line }: Omit<Note, 'message'>): object | undefined {
  if (file === undefined) return undefined;
  return { artifactLocation: { uri: uriOf(file) }, region: line === undefined ? undefined : { startLine: line } };
}

/** Code scanning resolves a relative URI against the repository. */
function uriOf(file: string): string {
  const segments = (path: string): string => path.split(sep).map(encodeURIComponent).join('/');
  if (!isAbsolute(file)) return segments(file.replace(/^\.[/\\]/, ''));
  return pathToFileURL(file).href.replace(/[[\]^|]/g, encodeURIComponent);
}

/** In a SARIF message `[text](target)` is a link and `{0}` a placeholder. */
function plainMessage(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}
