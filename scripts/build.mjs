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

/** What the bin gets in place of modules that cost it memory for nothing. */
const STAND_INS = {
  // Importing node:http, unlike requiring it, reads its lazy WebSocket export and so loads undici.
  'node:http': "require('http')",
  // node-fetch wants it where Node has no URL. Loading it prints a deprecation warning about punycode.
  'whatwg-url': "require('url')",
  // The app reads its own bodies and names its own content types, so express needs neither.
  'body-parser': '{}',
  'mime-db': '{}',
  // KubeConfig imports every generated API class, for a method that kubevet never calls.
  './gen/index.js': '{}',
};

const standIns = {
  name: 'stand-ins',
  setup(bundler) {
    const [filter, namespace] = [new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`), 'stand-in'];
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter, namespace }, ({ path }) => ({ contents: `module.exports = ${STAND_INS[path]}` }));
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
  plugins: [standIns],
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
