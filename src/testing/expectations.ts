import type { Finding } from '../model/finding.ts';
import type { ExpectedFinding } from './policy-case.ts';

/** One line for each expected finding that is missing, and for each that came unexpected. */
export function differences(expected: readonly ExpectedFinding[], findings: readonly Finding[]): string[] {
  const claims = new Map<Finding, ExpectedFinding>();
  // A loose expectation gives up its finding to a stricter one when it can take another, so order never matters.
  const claim = (expectation: ExpectedFinding, tried: Set<Finding>): boolean =>
    findings.some((finding) => {
      if (tried.has(finding) || !meets(finding, expectation)) return false;
      tried.add(finding);
      const holder = claims.get(finding);
      if (holder && !claim(holder, tried)) return false;
      claims.set(finding, expectation);
      return true;
    });
  const missing = expected.filter((expectation) => !claim(expectation, new Set()));
  const unexpected = findings.filter((finding) => !claims.has(finding));
  return [
    ...missing.map((expectation) => `missing:    ${describe(expectation)}`),
    ...unexpected.map((finding) => `unexpected: ${describe(finding)}: ${finding.message} ${finding.fix}`),
  ];
}

function meets(finding: Finding, { rule, severity, path, contains = [] }: ExpectedFinding): boolean {
  return (
    finding.rule === rule &&
    finding.severity === (severity ?? finding.severity) &&
    finding.path === (path ?? finding.path) &&
    [contains].flat().every((text) => finding.message.includes(text) || finding.fix.includes(text))
  );
}

function describe({ rule, severity, path, contains }: ExpectedFinding): string {
  const parts = [severity, rule, path && `at ${path}`, contains && `containing ${JSON.stringify(contains)}`];
  return parts.filter(Boolean).join(' ');
}
