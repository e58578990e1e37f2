import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { binary } from '../harness/binaries.ts';
import { httpsGet } from '../harness/kubevet.ts';
import { freePort, run, start, until } from '../harness/processes.ts';

const TOOLS = ['typescript', 'vitest', 'supertest', '@types/supertest', '@types/node'];
const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
let root;
let repository;

async function succeed(cwd, program, args) {
  const { code, stdout, stderr } = await run(program, args, { cwd });
  expect(code, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

// A repository of the working tree as it is, with nothing built.
beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), 'kubevet-package-'));
  repository = join(root, 'repository');
  const files = await succeed('.', 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(repository, file));
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Test']]) {
    await succeed(repository, 'git', args);
  }
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

async function packed() {
  await succeed(repository, 'npm', ['ci', '--ignore-scripts', '--no-audit', '--prefer-offline']);
  const [{ filename }] = JSON.parse(await succeed(repository, 'npm', ['pack', '--json']));
  return join(repository, filename);
}

describe.each([
  ['tarball', packed],
  ['git-url', async () => `git+${pathToFileURL(repository)}`],
])('installed from a %s into a new TypeScript project', (name, source) => {
  let project;
  const bin = (program) => join(project, 'node_modules', '.bin', program);
  function inProject(program, args) {
    return run(program, args, { cwd: project, env: { ...process.env, PATH: bin('') + delimiter + process.env.PATH } });
  }

  beforeAll(async () => {
    project = join(root, name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
    const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2023', types: ['node'] };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    cpSync('examples', project, { recursive: true });
    const tools = TOOLS.map((tool) => `${tool}@${devDependencies[tool]}`);
    await succeed(project, 'npm', ['install', '--no-audit', '--prefer-offline', await source(), ...tools]);
  });

  test('check and kubectl vet deny with the built-in policies', async () => {
    const args = ['check', 'cases/agent-near-miss.yaml'];
    const direct = await inProject('kubevet', args);
    expect(direct).toMatchObject({ code: 1, stdout: expect.stringContaining('selector/no-match') });
    expect(await inProject(binary('kubectl'), ['vet', ...args])).toEqual(direct);
  });

  test('serve becomes ready', async () => {
    const port = await freePort();
    const flags = ['--objects', 'objects', '--tls-dir', 'tls', '--port', `${port}`];
    const server = start(bin('kubevet'), ['serve', ...flags], { cwd: project });
    onTestFinished(() => server.stop());
    const ready = () => httpsGet(`https://127.0.0.1:${port}/readyz`, { ca: readFileSync(join(project, 'tls/ca.crt')) });
    expect(await until('serve', ready)).toEqual({ status: 200, body: 'ok\n' });
  });

  test('the example suite type-checks and passes, with its policy cases', async () => {
    await succeed(project, bin('tsc'), []);
    await succeed(project, bin('vitest'), ['run']);
    expect(await succeed(project, bin('kubevet'), ['test', 'test-suite'])).toContain('2 passed');
  });
});

test('installed globally from git, as pre-commit does it, the hook checks a folder', { timeout: 600_000 }, async () => {
  const prefix = join(root, 'global');
  const source = `git+${pathToFileURL(repository)}`;
  await succeed(root, 'npm', ['install', '--global', '--install-links', '--prefix', prefix, source]);
  const [{ entry, args }] = load(readFileSync('.pre-commit-hooks.yaml', 'utf8'));
  const [program, ...words] = entry.split(' ');
  const result = await run(join(prefix, 'bin', program), [...words, ...args], { cwd: 'examples' });
  expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining('cases/agent-near-miss.yaml:') });
});
