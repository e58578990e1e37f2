import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { start, until } from '../../harness/processes.ts';

test('the curl line of npm start shows a denial', { timeout: 90_000 }, async () => {
  const server = start(process.execPath, ['--import', 'tsx', 'scripts/start.ts', '--port', '0']);
  onTestFinished(() => server.stop('SIGTERM'));
  const curl = /curl --cacert (\S+) -H (\S+):(\S+) -d @(\S+) (https:\/\/127\.0\.0\.1:\S+)\n/;
  const [, ca, header, value, body, url] = await until('the curl line', () => curl.exec(server.output()));

  const sent = request(url, { method: 'POST', agent: false, ca: readFileSync(ca), headers: { [header]: value } });
  const [answer] = await once(sent.end(readFileSync(body)), 'response');
  const { response } = await json(answer);
  expect(response.allowed).toBe(false);
  expect(response.status.message).toMatch(/primary.*grafana-agent-logs/s);
  expect(await server.stop('SIGTERM')).toBe(0);
});
