import { cpSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/policy/package-root.ts';
import { fromCondaForge } from '../harness/binaries.ts';
import { httpsGet } from '../harness/kubevet.ts';
import { run, start, until } from '../harness/processes.ts';
import { scratch } from '../harness/scratch.ts';

const linesOf = (file) => readFileSync(packagePath(file), 'utf8').match(/^[^#\n].*/gm);

/** Follows the Dockerfile with a folder for each stage. No container engine is involved, and no base image. */
async function followDockerfile(env) {
  const context = scratch();
  for (const kept of linesOf('.dockerignore').filter((line) => line.startsWith('!'))) {
    cpSync(packagePath(kept.slice(1)), join(context, kept.slice(1)), { recursive: true });
  }
  const stages = {};
  let stage;
  const instructions = {
    FROM(text) {
      const [image, , name] = text.split(' ');
      stage = { image, root: scratch(), env: {} };
      stages[name] = stage;
    },
    WORKDIR(path) {
      stage.cwd = join(stage.root, path);
      mkdirSync(stage.cwd);
    },
    COPY(text) {
      const [, from, paths] = /^(?:--from=(\w+) )?(.*)/.exec(text);
      const sources = paths.split(' ');
      const target = join(stage.cwd, sources.pop());
      for (const source of sources.map((path) => join(from ? stages[from].root : context, path))) {
        cpSync(source, statSync(source).isFile() ? join(target, basename(source)) : target, { recursive: true });
      }
    },
    async RUN(command) {
      const { code, stderr } = await run('sh', ['-c', command], { cwd: stage.cwd, env });
      expect(code, stderr).toBe(0);
    },
    ENV(text) {
      const [, name, value] = /^(\w+)="(.*)"$/.exec(text);
      stage.env[name] = value;
    },
  };
  for (const line of linesOf('Dockerfile')) {
    const [, instruction, text] = /^(\w+) (.*)/.exec(line);
    if (instruction in instructions) await instructions[instruction](text);
    else stage[instruction] = text;
  }
  return stage;
}

test('the Dockerfile’s steps give a tree that checks and serves on Node 24', { timeout: 600_000 }, async () => {
  const node = fromCondaForge('node');
  const image = await followDockerfile({ ...process.env, PATH: dirname(node) + delimiter + process.env.PATH });
  expect(image.image).toMatch(/^node:24-/);
  expect(image.USER).toMatch(/^[1-9]\d*:/);
  expect(existsSync(join(image.cwd, 'node_modules'))).toBe(false);

  const bin = join(image.root, JSON.parse(image.ENTRYPOINT).at(-1));
  const options = { cwd: image.cwd, env: image.env };
  const example = packagePath('examples/cases/consul-nodeport.yaml');
  expect((await run(node, [bin, 'check', example], options)).stdout).toContain('service-sync');

  const server = start(node, [bin, 'serve', '--port=0', '--objects', example, '--tls-dir', scratch()], options);
  onTestFinished(() => server.stop());
  const port = await until('it to listen', () => /"port":(\d+)/.exec(server.output())?.[1]);
  expect((await httpsGet(`https://127.0.0.1:${port}/readyz`, { rejectUnauthorized: false })).status).toBe(200);
  expect(await server.stop('SIGTERM')).toBe(0);
});
