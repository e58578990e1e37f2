import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/policy/package-root.ts';

/** Imports point down this list. Biome's noImportCycles covers circles inside one layer. */
const LAYERS = [
  ...['index.ts', 'cli', 'testing', 'server', 'audit', 'cluster', 'certs', 'manifests', 'output', 'explain'],
  ...['review', 'checks', 'policy', 'inventory', 'telemetry', 'model'],
];
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?'(\.[^']*)'/g;

const files = readdirSync(packagePath('src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
const rankOf = (file) => LAYERS.indexOf(file.split(sep)[0]);

function upwardImports(file, text) {
  return Array.from(text.matchAll(RELATIVE_IMPORT), ([, path]) => join(dirname(file), path))
    .filter((target) => rankOf(target) < rankOf(file))
    .map((target) => `${file} imports ${target}`);
}

test('every source file is in a layer', () => {
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => rankOf(file) < 0)).toEqual([]);
});

test('imports point down the layers', () => {
  expect(files.flatMap((file) => upwardImports(file, readFileSync(packagePath(`src/${file}`), 'utf8')))).toEqual([]);
});

test.each([
  "import type { A } from '../cli/a.ts';",
  "export * from '../cli/a.ts';",
  "await import('../cli/a.ts');",
  "import '../../test/a.ts';",
])('%s in a lower layer is caught', (text) => {
  expect(upwardImports(join('policy', 'b.ts'), text)).toHaveLength(1);
});
