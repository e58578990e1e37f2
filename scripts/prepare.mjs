import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For `npm install --global git+URL`, which is how pre-commit installs a hook, npm runs this without the build tools.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit', { stdio: ['ignore', 2, 2] });
}
execSync('node scripts/build.mjs --types', { stdio: 'inherit' });
