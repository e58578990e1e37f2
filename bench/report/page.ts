import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, machine, totalmem, type } from 'node:os';
import { binary } from '../../test/harness/binaries.ts';
import { benchFile, imageNode } from '../rig/programs.ts';
import { throughputChart } from './chart.ts';
import { markdownTable } from './table.ts';

const PAGE = benchFile('../docs/performance.md');

/** Replaces a section's table, between its two comments, and the line that names the machine. */
export function updatePage(section, rows) {
  const page = fill(fill(readFileSync(PAGE, 'utf8'), section, markdownTable(rows)), 'machine', describeMachine());
  writeFileSync(PAGE, page);
  if (section === 'peers') writeFileSync(benchFile('../docs/performance.svg'), throughputChart(rows));
}

function fill(page, name, text) {
  const slot = new RegExp(`(<!-- bench: ${name} -->\n).*?(<!-- end -->)`, 's');
  if (!slot.test(page)) throw new Error(`${PAGE} has no place for ${name}`);
  return page.replace(slot, (_, start, end) => `${start}${text}\n${end}`);
}

function describeMachine() {
  const version = (program, flag = '--version') => /\d+\.\d+\.\d+/.exec(execFileSync(program, [flag]))?.[0];
  const hardware = `${cpus().length} cores of ${cpus()[0].model} (${machine()}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const programs = [
    `Node ${version(imageNode())} and ${process.versions.node}`,
    `OPA ${version(binary('opa'), 'version')}`,
    `conftest built on OPA ${/OPA: (\S+)/.exec(execFileSync(binary('conftest'), ['--version']))?.[1]}`,
    `kube-apiserver ${version(binary('kube-apiserver'))}`,
  ];
  return `Measured on ${hardware}, ${type()}, with ${programs.join(', ')}.`;
}
