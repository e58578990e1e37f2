import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

const common = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
};

// The bin is bundled with its dependencies and split by command, so that `check` loads no server or cluster code.
await build({
  ...common,
  entryPoints: { kubevet: 'src/cli/main.ts' },
  outdir: 'dist/bin',
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});
chmodSync('dist/bin/kubevet.js', 0o755);

// The library leaves its dependencies to the package manager. Its two entry points share one copy of each class.
await build({
  ...common,
  entryPoints: { index: 'src/index.ts', testing: 'src/testing/index.ts' },
  outdir: 'dist/lib',
  packages: 'external',
});

if (process.argv.includes('--types')) {
  const flags = ['--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
