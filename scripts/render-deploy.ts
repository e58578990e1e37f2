// Writes the chart's derived rules and the plain manifests. With --check, it only says whether they are current.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dump } from 'js-yaml';
import { loadPolicies } from '../src/policy/load-policies.ts';
import { packagePath } from '../src/policy/package-root.ts';
import { createEngine } from '../src/review/engine.ts';
import { binary } from '../test/harness/binaries.ts';
import { roleRules } from './role-rules.ts';

function emit(file: string, source: string, body: string): void {
  const path = packagePath(file);
  const text = `# Written by \`npm run render\` from ${source}. Do not edit.\n${body}`;
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${file} is out of date. Run \`npm run render\`.`);
    process.exitCode = 1;
  }
}

const rules = roleRules(createEngine({ policies: loadPolicies() }));
emit('deploy/chart/files/rules.yaml', 'policies/', dump(rules, { flowLevel: 3, noRefs: true }));

const template = ['template', 'kubevet', packagePath('deploy/chart'), '--namespace=kubevet', '--no-hooks'];
const manifests = execFileSync(binary('helm'), [...template, '--kube-version=1.30.0'], { encoding: 'utf8' });
// Helm versions differ in the blank lines that they leave between documents.
emit('deploy/manifests/kubevet.yaml', 'deploy/chart', manifests.replace(/^(# Source: .*)?\n/gm, ''));
