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

// Importing node:http, unlike requiring it, reads its lazy WebSocket export and so loads undici: 5 MiB, never used.
const requireHttp = {
  name: 'require-http',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:http$/ }, ({ kind }) =>
      kind === 'import-statement' ? { path: 'http', namespace: 'required' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'required' }, () => ({
      contents: "module.exports = require('node:http')",
    }));
  },
};

// The bin is bundled with its dependencies and split by command, so that `check` loads no server or cluster code.
await build({
  ...common,
  entryPoints: { kubevet: 'src/cli/main.ts' },
  outdir: 'dist/bin',
  // V8 keeps the source in memory, at two bytes a character if one comment is not ASCII. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [requireHttp],
  // node-fetch falls back on whatwg-url where Node has no URL. Loading it prints a deprecation warning about punycode.
  alias: { 'whatwg-url': 'node:url' },
  legalComments: 'linked',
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
