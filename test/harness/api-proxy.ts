import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import { join } from 'node:path';

/**
 * Stands in front of a real API server, records what is asked of it, and injects faults. `fault` is given each request
 * and returns nothing to let it through, 'reset', 'hang', or a status code.
 */
export async function startApiProxy(cluster) {
  const cert = readFileSync(cluster.caFile);
  const key = readFileSync(join(cluster.dir, 'certs', 'apiserver.key'));
  const open = new Map();
  const proxy = { requests: [], fault: () => undefined };

  function forward(incoming, response) {
    const { method, headers, url: path } = incoming;
    const upstream = request({ host: '127.0.0.1', port: cluster.port, ca: cert, method, headers, path }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.on('error', () => response.destroy()).pipe(response);
      if (open.has(response)) open.get(response).answer = answer;
    });
    incoming.pipe(upstream.on('error', () => response.destroy()));
    response.on('close', () => response.writableFinished || upstream.destroy());
  }

  const server = createServer({ cert, key, noDelay: true }, (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url, 'https://proxy');
    const isWatch = searchParams.has('watch');
    const asked = { at: Date.now(), path: pathname, query: searchParams, accept: incoming.headers.accept, isWatch };
    proxy.requests.push(asked);
    open.set(response, { asked });
    response.on('close', () => open.delete(response));
    const fault = proxy.fault(asked);
    if (fault === 'reset') response.destroy();
    else if (typeof fault === 'number') response.writeHead(fault, { 'Retry-After': '1' }).end('{"kind":"Status"}');
    else if (!fault) forward(incoming, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const watches = () => [...open].filter(([, { asked }]) => asked.isWatch);

  return Object.assign(proxy, {
    kubeconfig: cluster.kubeconfigFor(cluster.token, { server: `https://127.0.0.1:${server.address().port}` }),
    watchedPaths: () => watches().map(([, { asked }]) => asked.path),
    cutWatches() {
      for (const [response] of watches()) response.destroy();
    },
    /** The open watches stay open, and never carry another byte. */
    stallWatches() {
      for (const [, { answer }] of watches()) answer?.unpipe();
    },
    stop: () => server.close().closeAllConnections(),
  });
}
